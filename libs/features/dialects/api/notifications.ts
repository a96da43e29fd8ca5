import { Injectable } from '@nestjs/common';
import { Outbox } from '#jobs';
import { BadInput, Database, Outbound, parseRemoteUrl } from '#platform';
import type { Call } from './call.js';
import type { Json } from './resources/answers.js';

/** A call's `notification_url`. */
@Injectable()
export class Notifications {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly outbound: Outbound,
  ) {}

  /** Call it before anything is changed. */
  async check({ credential }: Call, ...urls: (string | undefined)[]): Promise<void> {
    for (const url of urls.filter((given) => given !== undefined)) {
      if (!credential)
        throw new BadInput('A notification is signed with a Cloudinary credential, and the organization has none');
      await this.outbound.assertAllowed(parseRemoteUrl(url));
    }
  }

  async send(
    { caller, credential, request }: Call,
    url: string | undefined,
    type: string,
    content: Json,
  ): Promise<void> {
    if (!url || !credential) return;
    const about = {
      notification_type: type,
      timestamp: new Date().toISOString(),
      request_id: request.id,
      signature_key: credential.apiKey,
    };
    const payload = { url, body: JSON.stringify({ ...about, ...content }), keyId: credential.keyId };
    await this.database.transaction((tx) =>
      this.outbox.add(tx, caller.tenant, { name: 'notification.send', payload, mayPassBound: true }),
    );
  }
}
