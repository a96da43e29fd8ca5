import type { FastifyReply } from 'fastify';
import { Controller, Get, Res } from '@nestjs/common';
import { IncomingDelivery, type DeliveryRequest } from '#delivery';
import { withoutHostForms } from '../urls/cloudinary/address.js';
import { CloudinaryUrls } from './cloudinary-urls.js';
import { DialectDelivery } from './dialect-delivery.js';
import { ImgixUrls } from './imgix-urls.js';
import { ImgproxyUrls } from './imgproxy-urls.js';

@Controller()
export class DialectsController {
  constructor(
    private readonly delivery: DialectDelivery,
    private readonly cloudinaryUrls: CloudinaryUrls,
    private readonly imgixUrls: ImgixUrls,
    private readonly imgproxyUrls: ImgproxyUrls,
  ) {}

  @Get(':slug/*')
  cloudinary(@IncomingDelivery() incoming: DeliveryRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.delivery.send(incoming, reply, 0, ({ id }, path) => this.cloudinaryUrls.read(id, path));
  }

  /** What a request to a tenant's own host has been rewritten to. */
  @Get('cloudinary/:slug/*')
  cloudinaryHost(@IncomingDelivery() incoming: DeliveryRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.delivery.send(incoming, reply, 1, ({ id }, path) =>
      this.cloudinaryUrls.read(id, withoutHostForms(path)),
    );
  }

  @Get('imgix/:slug/*')
  imgix(@IncomingDelivery() incoming: DeliveryRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.delivery.send(incoming, reply, 1, (tenant, path, query) => this.imgixUrls.read(tenant, path, query));
  }

  @Get('imgproxy/:slug/*')
  imgproxy(@IncomingDelivery() incoming: DeliveryRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.delivery.send(incoming, reply, 1, (tenant, path) => this.imgproxyUrls.read(tenant, path));
  }
}
