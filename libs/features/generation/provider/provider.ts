import type { Tier } from '#billing';
import { NotConfigured, type Settings, type Size } from '#platform';

export interface ImageRequest {
  prompt: string;
  tier: Tier;
  /** One that `sizeFor` gave. */
  size: Size;
  signal: AbortSignal;
}

/** An image model. Every failure is a `Refusal`: 400 if the model declined the request, and 502 otherwise. */
export abstract class ImageProvider {
  /** The size to ask for, to get a picture of this shape. */
  abstract sizeFor(shape: Size, tier: Tier): Size;

  abstract generate(imageRequest: ImageRequest): Promise<Buffer>;

  /** Both are PNGs of the request's size. */
  abstract edit(imageRequest: ImageRequest, image: Buffer, mask?: Buffer): Promise<Buffer>;
}

export function assertProvider({ generationUrl }: Settings): void {
  if (!generationUrl) throw new NotConfigured('No image model is configured: set SAFELIGHT_GENERATION_URL');
}
