import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../../support/client.js';
import { unique } from '../../support/pictures.js';
import { phrase, photo, prose, snapshot, video } from './inputs.js';

const small = await snapshot();
let size = 300;

async function ok(call: ReturnType<Client['get']>) {
  const answer = await call;
  assert.ok(answer.status < 300, `${answer.status} ${JSON.stringify(answer.body)}`);
  return answer;
}

/** An end user with a small library, and a visitor to its pages. Each method is one thing that it waits for. */
export class Neighbour {
  private assets: Record<'photo' | 'video', { id: string }>;

  /** `address` is what a proxy would say of its visitor. */
  constructor(
    private readonly token: Client,
    private readonly address: string,
  ) {}

  async moveIn() {
    for (let index = 0; index < 10; index++) await this.token.upload(unique(small), { name: 'snapshot.jpg' });
    await this.token.upload(Buffer.from(prose(200)), { name: 'note.txt' });
    this.assets = {
      photo: await this.token.upload(unique(photo()), { name: 'photo.jpg' }),
      video: await this.token.store(unique(await video(10)), { name: 'video.mp4' }),
    };
    return this;
  }

  list = () => ok(this.token.get('/v1/assets?limit=10'));
  search = () => ok(this.token.post('/v1/search', { query: phrase(4), mode: 'ai' }));
  render = () => this.fresh(this.assets.photo, `w=${600 + (size++ % 500)}`);
  frame = () => this.fresh(this.assets.video, `w=${size++}&time=4`);
  clip = () => this.fresh(this.assets.video, `w=${2 * (200 + (size++ % 120))}&fmt=mp4&start=2&end=5`);
  upload = () => ok(this.token.send(unique(photo()), { config: { vectorize: false } }));

  note = async () => {
    const { id } = (await ok(this.token.send(prose(80), { name: 'note.txt' }))).body;
    while ((await this.token.get(`/v1/assets/${id}?`)).body.status !== 'completed') await sleep(10);
  };

  deliverable = async () => {
    const { body } = await ok(this.token.send(unique(small), { config: { vectorize: false } }));
    await this.fresh(body, 'w=100');
  };

  private async fresh(asset: { id: string }, query: string) {
    const { headers } = await ok(this.token.render(asset, query, { 'x-forwarded-for': this.address }));
    assert.equal(headers.get('x-cache'), 'MISS');
  }
}
