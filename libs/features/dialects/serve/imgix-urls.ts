import { Injectable } from '@nestjs/common';
import { UrlSecrets, type Tenant } from '#tenants';
import { parseImgixAddress } from '../urls/imgix/address.js';
import { translateImgix } from '../urls/imgix/translate.js';
import { imgixSignature, isSameSecret } from '../urls/signatures.js';
import { verdictOn, type DialectUrl } from './dialect-url.js';

/** Reads imgix's URLs, with the tenant's token. */
@Injectable()
export class ImgixUrls {
  constructor(private readonly secrets: UrlSecrets) {}

  async read(tenant: Tenant, sent: string, query: string): Promise<DialectUrl> {
    const { path, fetched, parameters, signature } = parseImgixAddress(`/${sent}`, query);
    const { imgixToken } = signature ? await this.secrets.of(tenant) : {};
    const isValid =
      signature && imgixToken ? isSameSecret(signature.given, imgixSignature(signature.covers, imgixToken)) : false;
    return {
      verdict: verdictOn(signature, isValid),
      file: fetched === undefined ? { paths: path === undefined ? [] : [path] } : { fetched },
      translate: () => translateImgix(parameters),
      tags: [],
    };
  }
}
