import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  applyDecorators,
  Controller,
  HttpCode,
  Injectable,
  UseGuards,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExcludeController } from '@nestjs/swagger';
import { AccessGuard, Tenants } from '#tenants';
import { CredentialRepository } from '../account/credential.repository.js';
import { CloudinaryAuthentication, invalid, type Sender } from './authentication.js';
import { calls, isUploadApi } from './call.js';
import { FormReader } from './form-reader.js';
import { paramsOf } from './params.js';

/** Reads a call, finds who sent it, and holds it to the access policy. */
@Injectable()
export class CallGuard implements CanActivate {
  constructor(
    private readonly tenants: Tenants,
    private readonly credentials: CredentialRepository,
    private readonly authentication: CloudinaryAuthentication,
    private readonly forms: FormReader,
    private readonly access: AccessGuard,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    try {
      await this.admit(reply);
      return true;
    } finally {
      // The rest of a refused body is read and dropped, or the client would see a reset in place of the answer.
      reply.request.raw.unpipe().resume();
    }
  }

  private async admit(reply: FastifyReply): Promise<void> {
    const request = reply.request as FastifyRequest<{ Params: { slug: string } }>;
    const { slug } = request.params;
    const tenant = /^[\w-]+$/.test(slug) ? await this.tenants.withSlug(slug) : undefined;
    const credentials = tenant ? await this.credentials.live(tenant.id) : [];
    if (!tenant || (!request.headers.authorization && !(isUploadApi(request) && credentials.length > 0)))
      throw invalid();
    const admitted = async (sender: Sender): Promise<Sender> => {
      await this.access.admit(reply, sender.caller, sender.isUnsigned);
      return sender;
    };
    const known =
      request.headers.authorization &&
      (await admitted(await this.authentication.byHeader(request, tenant, credentials)));

    const isUpload = request.routeOptions.url?.endsWith('/upload') === true;
    const { fields, file } = await this.forms.read(request, tenant.id, isUpload);
    const entries = [...Object.entries(request.query as object), ...fields];
    const all = paramsOf(entries);
    const { api_key, signature, timestamp, cloud_name, resource_type, ...params } = all;
    const preset = isUpload && signature === undefined ? params.upload_preset : undefined;
    const sender =
      known ||
      (await admitted(
        await (typeof preset === 'string'
          ? this.authentication.byPreset(tenant, preset, credentials)
          : this.authentication.bySignature(request, all, credentials)),
      ));
    const blankKeys = entries.flatMap(([key, value]) => (value === '' ? key : []));
    calls.set(request, { ...sender, tenant, params, blankKeys, file, request });
  }
}

/** Cloudinary's own reference documents these routes, so ours leaves them out. */
export const CloudinaryController = (): ClassDecorator =>
  applyDecorators(Controller('v1_1/:slug'), UseGuards(CallGuard), ApiExcludeController());

/** For a route that has a body. Cloudinary answers each with 200. */
export const TakesForms = (): MethodDecorator => applyDecorators(HttpCode(200), RouteConfig({ takesForms: true }));
