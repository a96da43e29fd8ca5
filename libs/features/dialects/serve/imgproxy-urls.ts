import { Injectable } from '@nestjs/common';
import { faultOfPath } from '#assets';
import { UrlSecrets, type Tenant } from '#tenants';
import { parseImgproxyAddress } from '../urls/imgproxy/address.js';
import { translateImgproxy } from '../urls/imgproxy/translate.js';
import { isImgproxySignature } from '../urls/signatures.js';
import { verdictOn, type DialectUrl } from './dialect-url.js';

/** Reads imgproxy's URLs, with the tenant's key and salt. */
@Injectable()
export class ImgproxyUrls {
  constructor(private readonly secrets: UrlSecrets) {}

  async read(tenant: Tenant, sent: string): Promise<DialectUrl> {
    const address = parseImgproxyAddress(sent);
    const { source, signature } = address;
    const { imgproxyKey: key, imgproxySalt: salt } = await this.secrets.of(tenant);
    const isValid = key && salt ? isImgproxySignature(signature.given, signature.covers, key, salt) : false;
    // What imgproxy would have looked for under its base URL, or in its own folder, is a path.
    const path = source.replace(/^(local:\/\/)?\/?/, '');
    const isPath = source.startsWith('local:') || !/^\w{1,10}:\/\//.test(source);
    return {
      verdict: verdictOn(!/^(insecure|unsafe|_)$/.test(signature.given), isValid),
      file: isPath ? { paths: faultOfPath(path) ? [] : [path] } : { fetched: source },
      translate: (facts) => translateImgproxy(address, facts),
      tags: [],
    };
  }
}
