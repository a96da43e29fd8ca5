import type { V1Secret } from '@kubernetes/client-node';
import { LoadReader, type Load } from '#jobs';
import { messageOf, withPassword } from '#platform';
import type { Spec } from '../resource/schema.js';
import type { KubeApi } from '../runtime/kube-api.js';

const secretLifeMs = 15_000;

interface SecretKey {
  name: string;
  key: string;
}

export type Reading = Load | { problem: string };

/** The queues of one pipeline, at the address that its pods are given. */
export class Queues {
  private reader?: LoadReader;
  private url?: string;
  private resolved = { source: '', at: 0 };

  constructor(
    private readonly api: KubeApi,
    private readonly onNewWork: () => void,
  ) {}

  async read(spec: Spec): Promise<Reading> {
    try {
      return await (await this.connect(spec)).read().catch((error: unknown) => {
        throw new Error('Valkey does not answer, or refuses the password', { cause: error });
      });
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  close(): void {
    this.reader?.close();
  }

  private async connect(spec: Spec): Promise<LoadReader> {
    const [address, password] = ['SAFELIGHT_VALKEY_URL', 'SAFELIGHT_VALKEY_PASSWORD'].map((key) => {
      const given = spec.env?.findLast(({ name }) => name === key);
      const secretKey = given?.valueFrom?.secretKeyRef as SecretKey | undefined;
      return given?.value ?? secretKey ?? { name: spec.connectionSecret, key };
    });
    const source = JSON.stringify([address, password]);
    // Polled, not watched: watching would need leave to read every Secret in the namespace.
    if (this.reader && source === this.resolved.source && Date.now() - this.resolved.at < secretLifeMs)
      return this.reader;
    const url = withPassword((await this.valueOf(address))?.trim(), await this.valueOf(password));
    if (!url || !/^rediss?:\/\//.test(url)) {
      const place = typeof address === 'object' ? `The Secret ${address.name} has` : 'SAFELIGHT_VALKEY_URL is';
      throw new Error(`${place} no redis:// URL`);
    }
    this.resolved = { source, at: Date.now() };
    if (this.reader && url === this.url) return this.reader;
    this.close();
    this.url = url;
    return (this.reader = new LoadReader(url, this.onNewWork));
  }

  private async valueOf(source?: string | SecretKey): Promise<string | undefined> {
    if (typeof source !== 'object') return source;
    const secret = await this.api.get<V1Secret>('Secret', source.name);
    if (!secret) throw new Error(`The Secret ${source.name} does not exist`);
    return Buffer.from(secret.data?.[source.key] ?? '', 'base64').toString();
  }
}
