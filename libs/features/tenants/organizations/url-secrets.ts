import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { plainText, SecretBox } from '#platform';
import type { Tenant } from '../tenants.js';

const hex = z.string().regex(/^([0-9a-f]{2}){1,512}$/i, 'must be in hex, as the other server has it');

/** What another server signed a tenant's URLs with. Their names are public, so they are listed here with the other settings. */
export const urlSecretsSchema = z.object({
  imgixToken: plainText.min(1).max(200).nullable().describe("The source's secure URL token. Null removes it."),
  imgproxyKey: hex.nullable().describe('`IMGPROXY_KEY`. Null removes it.'),
  imgproxySalt: hex.nullable().describe('`IMGPROXY_SALT`. Null removes it.'),
});

type Secrets = Partial<z.output<typeof urlSecretsSchema>>;

@Injectable()
export class UrlSecrets {
  private readonly opened = new LRUCache<string, Secrets>({
    max: 1000,
    fetchMethod: (sealed) => this.box.open(sealed),
  });

  constructor(private readonly box: SecretBox) {}

  async of({ urlSecrets }: Pick<Tenant, 'urlSecrets'>): Promise<Secrets> {
    return urlSecrets ? this.opened.forceFetch(urlSecrets) : {};
  }

  /** The tenant's secrets with these changes, sealed. */
  async changed(tenant: Pick<Tenant, 'urlSecrets'>, changes: Secrets): Promise<string> {
    const replacesAll = urlSecretsSchema.safeParse(changes).success;
    return this.box.seal({ ...(replacesAll ? {} : await this.of(tenant)), ...changes });
  }
}
