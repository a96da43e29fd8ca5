import { hkdfSync, randomBytes, randomUUID } from 'node:crypto';
import { CompactEncrypt, compactDecrypt, errors } from 'jose';
import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { codeOf, NotConfigured } from '../errors.js';
import { ObjectStore } from '../objects/object-store.js';

const folder = 'keys/';

/**
 * Encrypts what tenants entrust to us and we must be able to read, with AES-256-GCM. The key is an object in the store, so
 * a copy of the database gives nothing away, and a backup restores whole. `SAFELIGHT_ENCRYPTION_KEY` is mixed in if it is set.
 */
@Injectable()
export class SecretBox {
  private readonly keys = new LRUCache<string, Buffer>({ max: 100, fetchMethod: (name) => this.objects.read(name) });

  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
  ) {}

  async seal(secret: object): Promise<string> {
    const kid = (await this.objects.list(folder))[0]?.name ?? (await this.newKey());
    const isMixed = this.settings.encryptionKey !== undefined;
    return new CompactEncrypt(Buffer.from(JSON.stringify(secret)))
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM', kid, isMixed })
      .encrypt(await this.keyOf(kid, isMixed));
  }

  async open<Secret>(sealed: string): Promise<Secret> {
    try {
      const { plaintext } = await compactDecrypt(sealed, ({ kid = '', isMixed }) => this.keyOf(kid, isMixed === true));
      return JSON.parse(Buffer.from(plaintext).toString()) as Secret;
    } catch (error) {
      if (!(error instanceof errors.JWEDecryptionFailed) && codeOf(error) !== 'NoSuchKey') throw error;
      throw new NotConfigured(
        'Stored credentials cannot be decrypted. Set SAFELIGHT_ENCRYPTION_KEY as it was, or enter them again',
      );
    }
  }

  /** Two processes may each make one at once. Both stay good, as each secret names its own. */
  private async newKey(): Promise<string> {
    const name = folder + randomUUID();
    await this.objects.put(name, randomBytes(32));
    return name;
  }

  private async keyOf(name: string, isMixed: boolean): Promise<Uint8Array> {
    const salt = isMixed ? (this.settings.encryptionKey ?? '') : '';
    return new Uint8Array(hkdfSync('sha256', await this.keys.forceFetch(name), salt, 'secrets', 32));
  }
}
