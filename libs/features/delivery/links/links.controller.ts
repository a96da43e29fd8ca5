import type { FastifyReply } from 'fastify';
import { applyDecorators, Body, Controller, Get, Post, Res } from '@nestjs/common';
import { ApiParam, ApiQuery, ApiTags, type SchemaObject } from '@nestjs/swagger';
import { z } from 'zod';
import { AssetId } from '#assets';
import { Documented, Public } from '#platform';
import { Caller } from '#tenants';
import type { DeliveryRequest } from '../access/delivery-authorizer.js';
import { IncomingDelivery } from '../access/incoming-delivery.js';
import { parametersSchema } from '../parameters/schema.js';
import { acceptedSchema } from './edit-statuses.js';
import { Redirects, sendOnward } from './redirects.js';
import {
  signDeliverySchema,
  signedDeliverySchema,
  signedOriginalSchema,
  Signer,
  signOriginalSchema,
} from './signer.js';

const { properties } = z.toJSONSchema(parametersSchema, { io: 'input', target: 'openapi-3.0' }) as {
  properties: Record<string, SchemaObject>;
};

const RenderRoute = (summary: string): MethodDecorator =>
  applyDecorators(
    Public(),
    Documented(
      summary,
      {
        302: 'To the same render at the edge',
        202: acceptedSchema.describe('With `async=true`: the edit is being made'),
        400: 'A parameter is wrong',
        401: 'The parameters need a credential or a signature',
        403: 'A signature is required, or the asset is blocked',
        404: 'No such asset',
      },
      { status: 302 },
    ),
    ...Object.entries(properties).map(([name, schema]) =>
      ApiQuery({ name, required: false, description: schema.description, schema }),
    ),
  );

@ApiTags('Delivery')
@Controller('v1')
export class LinksController {
  constructor(
    private readonly redirects: Redirects,
    private readonly signer: Signer,
  ) {}

  @Get('assets/:id/render')
  @RenderRoute('Render an asset')
  async render(
    @AssetId() id: string,
    @IncomingDelivery() incoming: DeliveryRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await sendOnward(reply, await this.redirects.toAsset(id, incoming));
  }

  @Get('seo/:id/:seoString')
  @RenderRoute('Render an asset, under a name of your choice')
  @ApiParam({ name: 'seoString', type: String })
  async renderNamed(
    @AssetId() id: string,
    @IncomingDelivery() incoming: DeliveryRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await sendOnward(reply, await this.redirects.toAsset(id, incoming));
  }

  @Get('fetch')
  @RenderRoute('Render a remote picture')
  @ApiQuery({ name: 'url', type: String })
  @ApiQuery({
    name: 'tenant',
    type: String,
    required: false,
    description: 'With `sig` in place of a credential: whose key signed it.',
  })
  async fetch(@IncomingDelivery() incoming: DeliveryRequest, @Res() reply: FastifyReply): Promise<void> {
    await sendOnward(reply, await this.redirects.toRemote(incoming));
  }

  @Post('assets/:id/sign-delivery')
  @Documented('Sign a delivery URL', { 200: signedDeliverySchema, 404: 'No such asset' })
  signDelivery(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Body({ schema: signDeliverySchema }) body: z.output<typeof signDeliverySchema>,
  ): Promise<z.output<typeof signedDeliverySchema>> {
    return this.signer.signDelivery(caller, id, body);
  }

  @Post('sign')
  @Documented('Get a link to the stored file, which ends if the asset is trashed, blocked or replaced', {
    200: signedOriginalSchema,
    404: 'No such asset',
  })
  signOriginal(
    @Caller() caller: Caller,
    @Body({ schema: signOriginalSchema }) body: z.output<typeof signOriginalSchema>,
  ): Promise<z.output<typeof signedOriginalSchema>> {
    return this.signer.signOriginal(caller.tenant, body);
  }
}
