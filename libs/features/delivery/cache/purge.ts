import { Injectable } from '@nestjs/common';
import { JobRegistry, Outbox, type JobContext } from '#jobs';
import { callHook, Settings } from '#platform';

/** What Cloudflare takes in one call. Fastly takes more. */
const maxTags = 100;

/** Tells the deployment's CDN to drop what carries some tags. */
@Injectable()
export class CdnPurger {
  constructor(
    private readonly settings: Settings,
    private readonly outbox: Outbox,
    handlers: JobRegistry,
  ) {
    handlers.onJob('cdn.purge', { run: (job) => this.run(job) });
  }

  private async run({ tenant, payload: { tags }, commit }: JobContext<'cdn.purge'>): Promise<void> {
    const { purgeUrl, purgeToken: token } = this.settings;
    if (!purgeUrl) return;
    if (tags.length > maxTags) {
      // A job for each call, so that one which the CDN throttles does not begin the others again.
      return commit(async (tx) => {
        for (let start = 0; start < tags.length; start += maxTags) {
          const payload = { tags: tags.slice(start, start + maxTags) };
          await this.outbox.add(tx, tenant, { name: 'cdn.purge', payload });
        }
      });
    }
    // Cloudflare reads the body and the Bearer credential, and Fastly its two headers.
    const credentials = token && { authorization: `Bearer ${token}`, 'fastly-key': token };
    await callHook('The purge hook', purgeUrl, { tags }, { ...credentials, 'surrogate-key': tags.join(' ') });
  }
}
