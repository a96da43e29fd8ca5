import type { FastifyRequest } from 'fastify';
import { createParamDecorator } from '@nestjs/common';
import { callerOf } from '#tenants';
import type { DeliveryRequest } from './delivery-authorizer.js';

/** The path exactly as it was sent, since a signature covers it. */
export const IncomingDelivery = createParamDecorator((_, context): DeliveryRequest => {
  const request = context.switchToHttp().getRequest<FastifyRequest>();
  const [path = ''] = request.url.split('?', 1);
  const pairs = [...new URLSearchParams(request.url.slice(path.length))];
  return { path, pairs, caller: callerOf(request), origin: request.headers.origin };
});
