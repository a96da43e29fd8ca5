import { refusal } from '../support/client.js';
import { makePdf } from '../support/media.js';
import { describeWithSamples } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const tenant = await stack.tenant();
const white = [255, 255, 255];

describe('a text file', () => {
  const text = (encoding) => `Crème brûlée – ${encoding}`;
  it.each([
    ['UTF-16 with a mark', (words) => Buffer.from(`\ufeff${words}`, 'utf16le')],
    ['big-endian UTF-16 with none', (words) => Buffer.from(words, 'utf16le').swap16()],
    ['UTF-8 with a mark', (words) => Buffer.from(`\ufeff${words}\r\n`)],
    ['Windows-1252', (words) => Buffer.from(words.replace('–', '\x96'), 'latin1')],
  ])('in %s is decoded', async (encoding, encode) => {
    const { id, mimeType, ai } = await tenant.store(encode(text(encoding)), {
      name: 'notes',
      config: { auto_summarize: true },
    });
    expect([mimeType, ai]).toEqual([
      'text/plain',
      { text: text(encoding), summaryShort: text(encoding), summaryLong: text(encoding), summaryModel: 'excerpt' },
    ]);
    const { headers, bytes } = await tenant.render({ id });
    expect(new TextDecoder(headers.get('content-type').split('charset=')[1]).decode(bytes).trim()).toBe(text(encoding));
  });

  it('in HTML gives its words alone', async () => {
    const page = '<html><style>p{}</style><h1>Fish &amp; chips</h1><script>let a = "<p>"</script><p>&#163;9</p>';
    expect((await tenant.store(Buffer.from(page))).ai.text).toBe('Fish & chips\n£9');
  });

  it('that is long is summarized, with no name that it does not hold', async () => {
    const report =
      'The harbour bridge will be closed to all traffic from Monday for three weeks, while engineers replace its corroded cables. Drivers must use the tunnel, where the toll is lifted for that time. A free ferry will carry cyclists and walkers every twenty minutes. The council expects long delays, and asks people to work from home if they can.';
    const { ai } = await tenant.store(Buffer.from(report), { config: { auto_summarize: true } });
    // Left to itself, the local model puts this bridge in Liverpool.
    const names = ai.summaryLong.match(/(?<=[a-z,] )[A-Z]\w+/g) ?? [];
    expect([ai.summaryShort, names.filter((name) => !report.includes(name))]).toEqual([
      expect.stringMatching(/bridge/i),
      [],
    ]);
  });
});

describe('a PDF', () => {
  it('is labelled as a kind of page, and not by its words', async () => {
    const { ai } = await tenant.upload(makePdf(['The python is a snake']), { config: { auto_tag: true } });
    expect(ai.labels.map(({ name }) => name)).not.toEqual(expect.arrayContaining(['animal']));
  });

  it('gives its text without control characters, a thumbnail and each page', async () => {
    const asset = await tenant.upload(
      makePdf(['The first page\\000 has these words', 'The second page has some others']),
      { name: 'a.pdf' },
    );
    expect(asset).toMatchObject({
      pageCount: 2,
      thumbhash: expect.any(String),
      ai: { text: expect.stringMatching(/^The first page\s+has these words\s+The second/) },
      stages: { index: { status: 'done' } },
    });
    const [thumbnail, second] = [
      await tenant.picture(asset, 'w=600&fmt=webp'),
      await tenant.picture(asset, 'page=2&w=700'),
    ];
    expect([thumbnail.size, second.size, second.format]).toEqual(['600x300', '700x300', 'jpeg']);
    expect(second.ink(white)).toMatchObject({ left: expect.closeTo(20, -1), bottom: expect.closeTo(152, -1) });
    expect(await tenant.render(asset, 'page=3')).toMatchObject(refusal(400, /^page must be between 1 and 2/));
    expect((await tenant.render(asset)).headers.get('content-type')).toBe('application/pdf');
  });

  it('that is damaged is kept, with the reason', async () => {
    expect(await tenant.store(Buffer.from('%PDF-1.4\n\0\0'))).toMatchObject({
      status: 'completed',
      stages: { text: { status: 'failed', reason: expect.stringContaining('damaged') } },
    });
  });
});

describeWithSamples('a sample document', () => {
  it('that is a scan is read by OCR', async () => {
    const { ai, stages } = await tenant.store('documents/scan-book-page.pdf', { config: { auto_tag: true } });
    expect([stages.ocr.status, ai.text.split(/\s+/).length > 150]).toEqual(['done', true]);
    expect(ai.text).toMatch(/Miss Watson/);
  });

  it('that is encrypted is stored and can be downloaded, with the reason', async () => {
    const asset = await tenant.upload('documents/password-protected.pdf', {
      config: { auto_tag: true, auto_summarize: true },
    });
    expect(asset).toMatchObject({
      status: 'completed',
      ai: {},
      stages: { text: { reason: expect.stringContaining('password') } },
    });
    expect((await tenant.get(`/v1/assets/${asset.id}/download`)).bytes).toHaveLength(asset.size);
    expect(await tenant.render(asset, 'w=100')).toMatchObject(refusal(400, /password/));
  });

  it('for an office program has pages', async () => {
    const asset = await tenant.store('documents/writer-document.odt');
    expect((await tenant.picture(asset, 'w=300')).ink(white).count).toBeGreaterThan(50);
    expect(asset.ai.text).toMatch(/Cell 1.*Body text/s);
  });
});
