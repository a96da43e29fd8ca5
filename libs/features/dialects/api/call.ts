import type { FastifyRequest } from 'fastify';
import { createParamDecorator } from '@nestjs/common';
import { Unauthorized } from '#platform';
import type { Caller, Tenant } from '#tenants';
import type { CloudinaryCredential } from '../account/credential.repository.js';
import type { Params } from './params.js';
import type { SentFile } from './upload/sent-file.js';

/** A call of Cloudinary's API, whose sender is known and may make it. */
export interface Call {
  caller: Caller;
  tenant: Tenant;
  /** From the query and the body, without those that only authenticate. */
  params: Params;
  /** Those that were sent with an empty value, which `params` leaves out. */
  blankKeys: string[];
  file?: SentFile;
  /** Signs its answers and notifications. A call with one of our own keys has the tenant's oldest, if there is any. */
  credential?: CloudinaryCredential;
  /** Anyone may have sent it, under a preset. */
  isUnsigned: boolean;
  request: FastifyRequest;
}

/** Only its calls may be signed in place of having a header, since a signature is made to be handed to a browser. */
export const isUploadApi = ({ routeOptions }: Pick<FastifyRequest, 'routeOptions'>): boolean =>
  /\/(:resourceType\/\w+|upload)$/.test(routeOptions.url ?? '');

export const calls = new WeakMap<FastifyRequest, Call>();

export const Call = createParamDecorator((_, context): Call => {
  const call = calls.get(context.switchToHttp().getRequest());
  if (!call) throw new Unauthorized('This route needs a credential');
  return call;
});
