import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Agent, fetch, FormData, type Response } from 'undici';
import type { Tier } from '#billing';
import { wholeMaskFile } from '#imaging';
import { BadGateway, log, messageOf, Refusal, Settings, type Size } from '#platform';
import { nearestSize } from '../sizes.js';
import { assertProvider, type ImageProvider, type ImageRequest } from './provider.js';
import { failureOf, pictureIn, retryDelayMs, type Reply } from './replies.js';

const maxTries = 4;
const maxReplyBytes = 128 * 1024 ** 2;

/** The OpenAI Images protocol, which LocalAI and stable-diffusion.cpp also serve. */
@Injectable()
export class OpenAiImages implements ImageProvider {
  // A model on a CPU sends nothing for minutes. Our own deadline is the only one.
  private readonly dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

  constructor(private readonly settings: Settings) {}

  sizeFor(shape: Size, tier: Tier): Size {
    const offered = this.settings.generationSizes.flatMap((size) => {
      const [width, height] = size.split('x').map(Number);
      return width && height ? { width, height } : [];
    });
    return nearestSize(offered, shape, tier);
  }

  generate(imageRequest: ImageRequest): Promise<Buffer> {
    const body = JSON.stringify({ ...this.fieldsOf(imageRequest), n: 1 });
    return this.exchange(imageRequest, (signal) => this.send('images/generations', signal, body));
  }

  edit(imageRequest: ImageRequest, image: Buffer, mask?: Buffer): Promise<Buffer> {
    const form = (files: Record<string, Buffer | undefined>): FormData => {
      const body = new FormData();
      for (const [name, value] of Object.entries(this.fieldsOf(imageRequest))) if (value) body.set(name, value);
      for (const [name, bytes] of Object.entries(files))
        if (bytes) body.set(name, new Blob([new Uint8Array(bytes)], { type: 'image/png' }), `${name}.png`);
      return body;
    };
    return this.exchange(imageRequest, async (signal) => {
      const reply = await this.send('images/edits', signal, form({ image, mask }));
      if (reply.status !== 404) return reply;
      // LocalAI has a route of its own for this, which always needs a mask.
      const files = { image, mask: mask ?? (await wholeMaskFile(imageRequest.size)) };
      const other = await this.send('images/inpainting', signal, form(files));
      return other.status === 404 ? reply : other;
    });
  }

  /** There is no `response_format`: OpenAI's current models refuse it, and either form of reply is read. */
  private fieldsOf({ prompt, tier, size }: ImageRequest): Record<string, string | undefined> {
    const { generationModel, generationModels } = this.settings;
    return {
      model: generationModels[tier] ?? generationModel,
      // Some servers read settings from tags in the prompt, such as <sd_cpp_extra_args> and <lora:…>.
      prompt: prompt.replaceAll('<', '‹').replaceAll('>', '›'),
      size: `${size.width}x${size.height}`,
    };
  }

  private async exchange(
    { signal: cancel }: ImageRequest,
    ask: (signal: AbortSignal) => Promise<Reply>,
  ): Promise<Buffer> {
    assertProvider(this.settings);
    const seconds = this.settings.maxGenerationSeconds;
    const deadline = AbortSignal.timeout(seconds * 1000);
    const signal = AbortSignal.any([cancel, deadline]);
    try {
      const found = pictureIn(await persistently(() => ask(signal), signal));
      return Buffer.isBuffer(found) ? found : (await persistently(() => this.send(found, signal), signal)).body;
    } catch (error) {
      if (error instanceof Refusal || cancel.aborted) throw error;
      if (deadline.aborted) throw new BadGateway(`The image provider did not finish within the limit of ${seconds} s`);
      // The cause names the provider's address, which is not the tenant's to know.
      log.warn({ err: error }, `the image provider cannot be reached: ${messageOf((error as Error).cause ?? error)}`);
      throw new BadGateway('The image provider cannot be reached');
    }
  }

  private async send(address: string, signal: AbortSignal, body?: string | FormData): Promise<Reply> {
    const { generationUrl = '', generationKey: key } = this.settings;
    const url = new URL(address, `${generationUrl}/`);
    const headers = {
      // A picture may lie on another host, which must not get our key.
      ...(key && url.origin === new URL(generationUrl).origin && { authorization: `Bearer ${key}` }),
      ...(typeof body === 'string' && { 'content-type': 'application/json' }),
    };
    const method = body ? 'POST' : 'GET';
    const response = await fetch(url, { method, headers, body, signal, dispatcher: this.dispatcher });
    return { status: response.status, retryAfter: response.headers.get('retry-after'), body: await bodyOf(response) };
  }
}

/** Tries again while the provider is busy, failing or away. */
async function persistently(ask: () => Promise<Reply>, signal: AbortSignal): Promise<Reply> {
  for (let tries = 1; ; tries++) {
    const reply = await ask().catch((error: unknown) => {
      if (tries === maxTries || signal.aborted || error instanceof Refusal) throw error;
    });
    if (reply?.status === 200) return reply;
    const delay = retryDelayMs(reply ?? undefined, tries);
    if (reply && (delay === undefined || tries === maxTries)) throw failureOf(reply);
    await sleep(delay, undefined, { signal });
  }
}

async function bodyOf({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxReplyBytes) throw new BadGateway(`The image provider sent more than ${maxReplyBytes} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
