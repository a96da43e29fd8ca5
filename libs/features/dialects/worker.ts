import { Module } from '@nestjs/common';
import { JobRegistry, type JobContext } from '#jobs';
import { messageOf, Outbound } from '#platform';
import { AccountModule } from './account/account.module.js';
import { CredentialRepository } from './account/credential.repository.js';
import { signatureOf } from './api/signature.js';

const answerSeconds = 20;

/** Sends notifications, signed as Cloudinary's SDKs check them. One that fails is tried again, as any job is. */
@Module({ imports: [AccountModule] })
export class NotificationsModule {
  constructor(
    private readonly credentials: CredentialRepository,
    private readonly outbound: Outbound,
    handlers: JobRegistry,
  ) {
    handlers.onJob('notification.send', { run: (job) => this.send(job) });
  }

  private async send({ tenant, payload: { url, body, keyId } }: JobContext<'notification.send'>): Promise<void> {
    const credential = (await this.credentials.live(tenant)).find((live) => live.keyId === keyId);
    if (!credential) return;
    const timestamp = String(Math.floor(Date.now() / 1000));
    const headers = {
      'x-cld-timestamp': timestamp,
      'x-cld-signature': signatureOf(body + timestamp, credential.apiSecret),
    };
    // A refusal would end the job at its first try.
    const { status } = await this.outbound.post(url, body, headers, answerSeconds).catch((error: unknown) => {
      throw new Error(`The notification was not delivered: ${messageOf(error)}`);
    });
    if (status >= 300) throw new Error(`The notification was answered with ${status}`);
  }
}
