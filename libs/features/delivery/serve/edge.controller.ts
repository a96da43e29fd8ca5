import type { FastifyReply } from 'fastify';
import { Controller, Get, Header, Param, Res } from '@nestjs/common';
import { AssetId } from '#assets';
import type { DeliveryRequest } from '../access/delivery-authorizer.js';
import { IncomingDelivery } from '../access/incoming-delivery.js';
import { EditStatuses, type EditStatus } from '../links/edit-statuses.js';
import { DeliveryService } from './delivery.service.js';
import { PathDelivery } from './path-delivery.js';

@Controller()
export class EdgeController {
  constructor(
    private readonly delivery: DeliveryService,
    private readonly paths: PathDelivery,
    private readonly edits: EditStatuses,
  ) {}

  @Get('render/status/:id')
  @Header('cache-control', 'no-store')
  status(@Param('id') id: string, @IncomingDelivery() incoming: DeliveryRequest): Promise<EditStatus> {
    return this.edits.status(id, incoming);
  }

  @Get('render/:id')
  render(
    @AssetId() id: string,
    @IncomingDelivery() incoming: DeliveryRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.delivery.ofAsset(id, incoming, reply);
  }

  /** A segment, a playlist or a sprite sheet, under the rules and the signature of the URL that named it. */
  @Get('render/:id/:version/:file')
  part(
    @AssetId() id: string,
    @Param('version') version: string,
    @Param('file') file: string,
    @IncomingDelivery() incoming: DeliveryRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const path = incoming.path.split('/', 3).join('/');
    return this.delivery.ofAsset(id, { ...incoming, path }, reply, { part: { version, file } });
  }

  @Get('media/:slug/*')
  byPath(@IncomingDelivery() incoming: DeliveryRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.paths.send(incoming, reply);
  }

  @Get('fetch')
  fetch(@IncomingDelivery() incoming: DeliveryRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.delivery.ofRemote(incoming, reply);
  }
}
