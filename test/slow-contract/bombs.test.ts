import { Readable } from 'node:stream';
import { deflateSync } from 'node:zlib';
import { Zip, ZipDeflate } from 'fflate';
import { withOfficePdf } from '#documents';
import { runTool, spool } from '#platform';
import { residentMegabytes } from '../bench/measure.js';
import { libreOffice } from '../support/debian.js';
import { makePdf } from '../support/media.js';
import { solid } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const tenant = await stack.tenant();

describe('a bomb', () => {
  const grown = async (program, work) => {
    const [pid, before] = [stack.pidOf(program), residentMegabytes(stack.pidOf(program))];
    const result = await work();
    expect([stack.pidOf(program), residentMegabytes(pid) - before < 1000]).toEqual([pid, true]);
    return result;
  };

  it('of a page 200 miles wide is drawn at the size of any other', async () => {
    const pdf = Buffer.from(makePdf(['Wide']).toString('latin1').replace('600 300', '900000000 900000000'), 'latin1');
    const uploaded = await grown('core', () => tenant.store(pdf));
    expect([uploaded.status, (await tenant.picture(uploaded, 'w=50')).size]).toEqual(['completed', '50x50']);
  });

  it('of a PDF with a picture of ten gigapixels ends, and harms no worker', async () => {
    const image = deflateSync(Buffer.alloc(1e6)).toString('hex');
    const inline = `q 600 0 0 300 0 0 cm BI /W 100000 /H 100000 /BPC 8 /CS /RGB /F [/AHx /Fl] ID ${image}> EI Q BT`;
    const pdf = Buffer.from(makePdf(['Large']).toString('latin1').replace('BT', inline), 'latin1');
    const uploaded = await grown('core', () => tenant.store(pdf));
    expect([uploaded.status, uploaded.stages.poster.status]).toEqual([
      'completed',
      expect.stringMatching(/done|failed/),
    ]);
  });

  it('of an office file that unpacks to 400 MB is stopped at the limits on memory and time', async () => {
    const chunks = [];
    const zip = new Zip((_, chunk) => chunks.push(Buffer.from(chunk)));
    const add = (name, parts) => {
      const entry = new ZipDeflate(name, { level: 1 });
      zip.add(entry);
      parts.forEach((part, at) => entry.push(Buffer.from(part), at === parts.length - 1));
    };
    const [mimeType, space] = ['application/vnd.oasis.opendocument.text', 'urn:oasis:names:tc:opendocument:xmlns'];
    add('mimetype', [mimeType]);
    add('META-INF/manifest.xml', [
      `<m:manifest xmlns:m="${space}:manifest:1.0"><m:file-entry m:full-path="/" m:media-type="${mimeType}"/><m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>`,
    ]);
    const paragraphs = '<t:p>a</t:p>'.repeat(1e6);
    add('content.xml', [
      `<o:document-content xmlns:o="${space}:office:1.0" xmlns:t="${space}:text:1.0"><o:body><o:text>`,
      ...Array(34).fill(paragraphs),
      '</o:text></o:body></o:document-content>',
    ]);
    zip.end();
    await using file = await spool(Readable.from(chunks), -1);
    const limits = { mimeType, program: libreOffice(), seconds: 10, memoryBytes: 1024 ** 3 };
    await expect(withOfficePdf(file.bytes, limits, async () => 'converted')).rejects.toThrow(/limit|cannot open/);
  });

  it('cannot make a tool take more memory than it is given', async () => {
    const take = (memoryBytes) =>
      runTool('perl', ['-e', 'my $n = 2e8; my $x = "a" x $n; print "had it"'], { seconds: 30, memoryBytes });
    expect(String(await take(1e9))).toBe('had it');
    await expect(take(1e8)).rejects.toThrow(/more memory than the limit/);
  });
});

it('refuses a render that could never fit in memory, and makes a smaller one of the same picture', async () => {
  const large = await tenant.store(await solid(10_000, 8000).jpeg({ optimiseCoding: false }).toBuffer());
  for (const query of ['r=max&fmt=webp', 'fmt=avif'])
    expect(await tenant.render(large, query)).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(/needs about \d+ MiB of memory.*SAFELIGHT_EDGE_MEMORY_BYTES/) },
    });
  expect((await tenant.render(large, 'fmt=auto', { accept: 'image/avif' })).headers.get('content-type')).toBe(
    'image/jpeg',
  );
  expect((await tenant.picture(large, 'r=max&fmt=webp&w=1000')).size).toBe('1000x800');
});
