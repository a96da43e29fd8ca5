import assert from 'node:assert/strict';
import { newCredential, overHttp, sdkFor } from '../support/cloudinary.js';
import { noise } from '../support/pictures.js';
import { mean, withStack } from './measure.js';
import { drive, get, hammer } from './render/load.js';

const [rounds, roundSeconds] = [15, 0.7];

/** One cached render of 600 × 400 through each dialect, beside the same through `/render`. */
export function run() {
  return withStack(async (stack) => {
    const tenant = await stack.tenant();
    const asset = await tenant.store(await noise(2400, 1800).jpeg().toBuffer(), { path: 'shop/a' });
    const credential = await newCredential(tenant);
    const { url } = await sdkFor(credential);
    const [{ cdnUrl }, slug] = [stack.connection, credential.cloudName];
    const steps = { transformation: [{ crop: 'fill', width: 600, height: 400 }, { quality: 80 }], format: 'jpg' };
    const urls = {
      render: `${asset.url}?w=600&h=400&q=80`,
      cloudinary: overHttp(url('shop/a', structuredClone(steps))),
      cloudinarySigned: overHttp(url('shop/a', { ...steps, sign_url: true })),
      imgix: `${cdnUrl}/imgix/${slug}/shop/a?w=600&h=400&fit=crop&q=80`,
      imgproxy: `${cdnUrl}/imgproxy/${slug}/insecure/rs:fill:600:400/q:80/plain/shop/a?`,
    };
    await stack.idle(tenant);

    let asked = 0;
    /** The edge remembers its answer to a URL. One that it has not seen is read and checked, and only then finds the render. */
    async function unseen(address: string) {
      const ask = async () => assert.match(String((await get(`${address}&unused=${asked++}`)).cache), /^HIT/);
      const { calls, time } = await drive(8, (_, elapsed) => elapsed < roundSeconds, ask);
      return calls / time;
    }

    const [figures, ratios]: Record<string, number>[] = [{}, {}];
    const scenes = { sameUrl: (address: string) => hammer(address, roundSeconds), unseenUrl: unseen };
    for (const [scene, measure] of Object.entries(scenes)) {
      const rates = Object.fromEntries(Object.keys(urls).map((name) => [name, []]));
      for (const address of Object.values(urls)) await get(address).then(() => measure(address));
      for (let round = 0; round < rounds; round++)
        for (const [name, address] of Object.entries(urls)) rates[name].push(await measure(address));
      for (const [name, own] of Object.entries(rates)) {
        figures[`${scene}.${name}`] = mean(own);
        if (name !== 'render') ratios[`${scene}.${name}`] = mean(own) / mean(rates.render);
      }
    }
    return { figures, ratios };
  });
}
