import type { FastifyReply } from 'fastify';
import type { Asset, ServedAsset } from '#assets';
import type { Media } from '#av';
import type { Authorization, DeliveryRequest } from '../access/delivery-authorizer.js';
import type { RenderRequest } from '../parameters/request.js';

export interface VideoRequest {
  asset: ServedAsset;
  authorization: Authorization;
  incoming: DeliveryRequest;
  /** A file that a playlist or a sprite index names. It is asked for under the query, and so the signature, of what named it. */
  part?: { version: string; file: string };
}

/** False for a poster or a frame, which is rendered as any picture is. */
export const asksForVideo = ({ media, format, moment }: RenderRequest, asset: Pick<Asset, 'media'>): boolean =>
  media !== undefined || (format === 'gif' && moment.time === undefined && asset.media?.video !== undefined);

/** Answers the URLs of videos and recordings, once they have been admitted. `video` provides it. */
export abstract class MediaDelivery {
  abstract sendRender(request: VideoRequest, reply: FastifyReply): Promise<void>;
  abstract sendOriginal(request: VideoRequest, media: Media, reply: FastifyReply): Promise<void>;
  /** For `render_on_upload`, which does not wait for it. */
  abstract warm(asset: ServedAsset, authorization: Authorization): Promise<void>;
}
