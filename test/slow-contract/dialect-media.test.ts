import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { request } from '../support/client.js';
import { lookOf, pictureAt } from '../support/cloudinary.js';
import { eventually, jobSeconds } from '../support/eventually.js';
import { makeMedia, pdfOf, runMedia } from '../support/media.js';
import { decode, quadrants } from '../support/pictures.js';
import { describeWithSamples, samplesFolder } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const tenant = await stack.tenant();
const { slug } = (await tenant.get('/v1/account/settings')).body;
const at = (rest) => `${stack.connection.cdnUrl}/${slug}/${rest}`;

describeWithSamples("the steps of public sites' URLs", () => {
  it('render, but for a few that are refused by name', async () => {
    const lines = readFileSync(join(samplesFolder, '../spec/cloudinary-steps.txt'), 'utf8').split('\n');
    const all = lines.filter((line) => line && !line.startsWith('#'));
    // Each crop is of a picture that is large enough for it. The others are quicker of a small one.
    await tenant.store(await (await quadrants(5000, 3520)).jpeg().toBuffer(), { path: 'large' });
    await tenant.store(await (await quadrants(900, 600)).jpeg().toBuffer(), { path: 'small' });
    const headers = { accept: 'image/webp', authorization: `Bearer ${tenant.connection.apiKey}` };
    const refused = [];
    for (const steps of all) {
      const url = at(`image/upload/${steps}/v1/${steps.includes('c_crop') ? 'large' : 'small'}.jpg`);
      const { status, bytes, body } = await request(url, { headers });
      if (status === 200) expect((await decode(bytes)).width).toBeGreaterThan(0);
      else refused.push([status, body.message]);
    }
    expect(refused).toEqual([
      [400, 'b_auto is not supported'],
      [400, 'c_auto_pad is not supported; b_auto is not supported'],
    ]);
    expect(refused.length / all.length).toBeLessThan(0.05);
  });
});

describe("Cloudinary's URLs", () => {
  it('give the pages of a PDF, and the frames of an animation', async () => {
    const pages = ['1 0 0', '0 0 1'].map((rgb) => ({ content: `${rgb} rg 0 0 600 300 re f`, fonts: [] }));
    const { size } = await tenant.store(pdfOf(pages), { path: 'paper', name: 'a.pdf' });
    expect((await request(at('image/upload/paper.pdf'))).bytes).toHaveLength(size);
    expect(await lookOf(at('image/upload/w_100/paper.jpg'))).toBe('100x50 red red red red');
    expect(await lookOf(at('image/upload/pg_2,w_100/paper.png'))).toBe('100x50 blue blue blue blue');

    await tenant.store(await makeMedia('-f lavfi -i testsrc=s=64x48:d=1:r=4', 'gif'), { path: 'moving' });
    const whole = await pictureAt(at('image/upload/bo_4px_solid_red/w_36/a_90/moving.gif'));
    const still = await pictureAt(at('image/upload/pg_1/moving.gif'));
    expect([whole.size, whole.pages, still.size, still.pages]).toEqual(['28x36', 4, '64x48', 1]);
  });

  it('cut, resize, mute and stream a video, and make stills and animations of it', async () => {
    const clip = await makeMedia('-f lavfi -i color=red:s=128x96:d=4 -f lavfi -i sine=d=4 -pix_fmt yuv420p', 'mp4');
    await tenant.store(clip, { path: 'clip', name: 'clip.mp4' });
    const made = (rest) =>
      eventually(async () => {
        const answer = await request(at(`video/upload/${rest}`), { redirect: 'follow' });
        expect([rest, answer.status, answer.body]).toEqual([rest, 200, undefined]);
        return answer;
      }, jobSeconds());
    const tracksOf = async (rest) => {
      const options = '-v error -of json -show_entries stream=codec_name,width,height:format=duration -'.split(' ');
      const { streams, format } = JSON.parse(String(runMedia('ffprobe', options, (await made(rest)).bytes)));
      const tracks = streams.map(({ codec_name, width, height }) => (width ? `${width}x${height}` : codec_name));
      return [...tracks, Math.round(format.duration)].join(' ');
    };
    expect(await tracksOf('c_fill,w_64,h_64/so_1,du_2/clip.mp4')).toBe('64x64 aac 2');
    expect(await tracksOf('c_pad,w_128,h_128/ac_none,br_200k,eo_25p/clip.mp4')).toBe('128x128 1');
    expect(await lookOf(at('video/upload/so_50p,c_pad,w_64,h_128,b_blue/clip.jpg'))).toBe('64x128 blue blue blue blue');
    const { size, pages, delay } = await decode((await made('vs_4,dl_200,w_32/clip.gif')).bytes);
    expect([size, pages, delay[0]]).toEqual(['32x24', 4, 200]);
    expect(String((await made('sp_auto/clip.m3u8')).bytes)).toMatch(/^#EXTM3U/);
    const { status, body } = await request(at('video/upload/e_reverse/clip.mp4'));
    expect([status, body.message]).toEqual([400, 'e_reverse is not supported']);
  });
});
