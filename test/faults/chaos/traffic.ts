import { hash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Client } from '../../support/client.js';
import { localServer } from '../../support/local-server.js';
import { jpeg } from '../../support/pictures.js';

export interface Upload {
  id: string;
  tenant: Client;
  /** Its end user, of which each upload has its own, so that the ledger shows what each was charged. */
  user: string;
  sha256: string;
  vectorize: boolean;
  /** A delete whose answer was lost may have happened or not. */
  deleted?: 'asked' | 'yes';
}

/** Uploads, renders, searches and deletes of several tenants, and a record of what the service has promised them. */
export class Traffic {
  readonly uploads: Upload[] = [];
  /** By asset, the ids of the deliveries that have announced it. */
  readonly announced = new Map<string, Set<string>>();
  /** Answers that no fault excuses. */
  readonly wrong: string[] = [];
  /** Requests that got 503 or no answer, which only a fault excuses. */
  readonly failures: string[] = [];
  readonly counts = { requests: 0, unavailable: 0, unanswered: 0 };
  private loops: Promise<void>[] = [];
  private running = false;
  private serial = 0;
  private receiver;

  constructor(
    readonly tenants: Client[],
    private readonly random: () => number,
  ) {}

  async subscribe(host?: string) {
    this.receiver = await localServer(
      (request, response) =>
        json(request).then(
          ({ data }: { data: { assetId: string } }) => {
            this.announced.set(
              data.assetId,
              (this.announced.get(data.assetId) ?? new Set<string>()).add(
                String(request.headers['x-service-delivery']),
              ),
            );
            response.end();
          },
          () => response.destroy(),
        ),
      host,
    );
    for (const tenant of this.tenants)
      await tenant.post('/v1/webhooks', { url: this.receiver.url, events: ['asset.processed'] });
  }

  start() {
    this.running = true;
    const every = async (ms: number, act: () => Promise<unknown>) => {
      while (this.running) await Promise.all([act(), sleep(ms)]);
    };
    this.loops = [
      ...this.tenants.map((tenant) => every(700, () => this.upload(tenant))),
      every(500, () => this.render()),
      every(1500, () => this.search()),
      every(2000, () => this.delete()),
    ];
  }

  async stop() {
    this.running = false;
    await Promise.all(this.loops);
  }

  close() {
    this.receiver?.close();
  }

  async upload(tenant = this.tenants[0], vectorize = this.random() < 0.08) {
    const [bytes, user] = [await jpeg(this.random() < 0.1 ? 1000 : 96, 64), `user-${this.serial++}`];
    const answer = await this.attempt(
      [201],
      tenant.with({ 'x-external-user-id': user }).send(bytes, { config: { vectorize } }),
    );
    if (answer?.status === 201)
      this.uploads.push({ id: answer.body.id, tenant, user, vectorize, sha256: hash('sha256', bytes) });
    return answer;
  }

  private async render() {
    const upload = this.pick(this.uploads.slice(0, -30));
    if (!upload) return;
    const wasGone = upload.deleted === 'yes';
    const answer = await this.attempt(
      wasGone ? [404] : [200, 404],
      upload.tenant.render(upload, { w: 10 + Math.floor(this.random() * 80) }),
    );
    if (answer?.status === 404 && !upload.deleted) this.wrong.push(`${upload.id} was acknowledged, and renders as 404`);
  }

  private search() {
    const body = { query: 'blue', mode: this.random() < 0.5 ? 'ai' : 'standard' };
    return this.attempt([200], this.pick(this.tenants).post('/v1/search', body));
  }

  /** Often one that is still being ingested. */
  private async delete() {
    const upload = this.pick(this.uploads.slice(this.random() < 0.5 ? -3 : -100).filter(({ deleted }) => !deleted));
    if (!upload) return;
    upload.deleted = 'asked';
    if ((await this.attempt([200], upload.tenant.delete(`/v1/assets/${upload.id}?force=true`)))?.status === 200)
      upload.deleted = 'yes';
  }

  private pick<Item>(items: Item[]) {
    return items[Math.floor(this.random() * items.length)];
  }

  private async attempt(expected: number[], call: Promise<Answer>) {
    const answer = await call.catch((error) => void this.failures.push(String(error.cause ?? error)));
    if (answer?.status >= 500) this.failures.push(`${answer.status} ${answer.bytes}`);
    this.counts.requests++;
    if (!answer) this.counts.unanswered++;
    else if (answer.status === 503) this.counts.unavailable++;
    else if (!expected.includes(answer.status)) this.wrong.push(`${answer.status} ${JSON.stringify(answer.body)}`);
    return answer;
  }
}
