import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { withFolder } from '#platform';
import { fc } from '../../../../test/support/properties.js';
import { findFiles } from '../find-files.js';
import { jsonNamesOf } from './takeout.js';

/** For each file that would be imported: its sidecar, its albums and its original. */
const read = (files: Record<string, unknown>) =>
  withFolder(async (root) => {
    for (const [name, content] of Object.entries(files)) {
      await mkdir(dirname(join(root, name)), { recursive: true });
      await writeFile(join(root, name), typeof content === 'string' ? content : JSON.stringify(content));
    }
    const { items, notes } = await findFiles([root]);
    const shown = items.map(({ path, sidecar, albums, original, state }) => [
      relative(root, path),
      [
        sidecar && (/\d{4}-\d\d-\d\dT\d\d:\d\d/.exec(sidecar.xmp)?.[0] ?? relative(root, sidecar.file.path)),
        ...albums,
        state,
        original && `${original.relationship} ${relative(root, original.item.path)}`,
      ]
        .filter(Boolean)
        .join(', '),
    ]);
    return { ...Object.fromEntries(shown), ...(notes.length > 0 && { notes }) };
  });

const taken = (year) => ({ photoTakenTime: { timestamp: String(Date.UTC(year, 0) / 1000) } });

it('pairs the files of a Takeout under each of their names, and across its archives', async () => {
  const long = 'a-very-long-name-that-an-application-once-gave-it';
  expect(
    await read({
      '1/Photos/Été/métadonnées.json': { title: 'Été: la mer' },
      '1/Photos/Été/IMG_1.HEIC': 'a',
      '2/Photos/Été/IMG_1.MP4': 'b',
      '1/Photos/Été/IMG_1-modifié.jpg': 'c',
      '2/Photos/Été/IMG_1.HEIC.supplemental-me.json': taken(2001),
      '1/Photos/Photos from 2002/a.jpg': 'd',
      '1/Photos/Photos from 2002/a.jpg.json': taken(2002),
      '1/Photos/Photos from 2002/a(1).jpg': 'e',
      '1/Photos/Photos from 2002/a-edited(1).jpg': 'f',
      '1/Photos/Photos from 2002/a.jpg.supplemental-metadata(1).json': taken(2003),
      [`1/Photos/Photos from 2002/${long.slice(0, 47)}.jpg`]: 'g',
      [`1/Photos/Photos from 2002/${long.slice(0, 46)}.json`]: taken(2004),
      '1/Photos/Photos from 2002/gone.jpg.json': taken(2005),
      '1/Photos/Bin/b.jpg': 'h',
      '1/Photos/Bin/b-edited.jpg': 'i',
      '1/Photos/Bin/b.jpg.json': { ...taken(2006), trashed: true },
      '1/Photos/Été(1)/metadata.json': { title: 'Été: la mer' },
      '1/Photos/Été(1)/c.jpg': 'j',
      '1/Photos/Été(1)/c.jpg.json': taken(2007),
      '1/Photos/print-subscriptions.json': [],
    }),
  ).toEqual({
    '1/Photos/Été/IMG_1.HEIC': '2001-01-01T00:00, Été: la mer',
    '2/Photos/Été/IMG_1.MP4': '2001-01-01T00:00, Été: la mer, LIVE_PHOTO_OF 1/Photos/Été/IMG_1.HEIC',
    '1/Photos/Été/IMG_1-modifié.jpg': '2001-01-01T00:00, Été: la mer, EDITED_FROM 1/Photos/Été/IMG_1.HEIC',
    '1/Photos/Photos from 2002/a.jpg': '2002-01-01T00:00',
    '1/Photos/Photos from 2002/a(1).jpg': '2003-01-01T00:00',
    '1/Photos/Photos from 2002/a-edited(1).jpg': '2003-01-01T00:00, EDITED_FROM 1/Photos/Photos from 2002/a(1).jpg',
    [`1/Photos/Photos from 2002/${long.slice(0, 47)}.jpg`]: '2004-01-01T00:00',
    '1/Photos/Été(1)/c.jpg': '2007-01-01T00:00, Été: la mer (1)',
    notes: [expect.stringMatching(/photo is missing.*: 1$/), expect.stringMatching(/trash.*: 2$/)],
  });
});

it('finds the JSON file of any name, as Takeout cuts and numbers it', () =>
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z. _]{0,45}[a-z]$/), fc.constantFrom('', '(1)', '(12)'), (stem, number) => {
      const json = `${`${stem}.jpg.supplemental-metadata`.slice(0, 46)}${number}.json`;
      expect(jsonNamesOf(`${stem}${number}.jpg`)).toContain(json);
    }),
  ));

it('reads what Apple Photos exports', async () =>
  expect(
    await read({
      'Lisbon/IMG_0042.HEIC': 'a',
      'Lisbon/IMG_0042.MOV': 'b',
      'Lisbon/IMG_0042.xmp': '<x:xmpmeta x:xmptk="XMP Core 6.0.0"/>',
      'Lisbon/IMG_E0042.jpg': 'c',
      'Lisbon/IMG_O0042.aae': 'd',
      'Lisbon/tickets.pdf': 'e',
    }),
  ).toEqual({
    'Lisbon/IMG_0042.HEIC': 'Lisbon/IMG_0042.xmp, Lisbon',
    'Lisbon/IMG_0042.MOV': 'Lisbon/IMG_0042.xmp, Lisbon, LIVE_PHOTO_OF Lisbon/IMG_0042.HEIC',
    'Lisbon/tickets.pdf': '',
    'Lisbon/IMG_E0042.jpg': 'Lisbon/IMG_0042.xmp, Lisbon, EDITED_FROM Lisbon/IMG_0042.HEIC',
  }));

it("reads Apple's copy of iCloud Photos", async () =>
  expect(
    await read({
      'Part 2/Photos/pier.png': 'a',
      'Part 2/Photos/Photo Details-1.csv':
        '\ufeffimgName,hidden,originalCreationDate\r\npier.png,yes,"Friday May 03,2019 12:05 AM GMT"\r\n',
      'Part 1/Albums/Coast.csv': 'Images\npier.png\n',
      'Part 1/Memories/Spring.csv': 'imageName\npier.png\n',
    }),
  ).toEqual({
    'Part 2/Photos/pier.png': '2019-05-03T00:05, Coast, hidden',
    notes: [expect.stringMatching(/^Hidden/)],
  }));

it('leaves the files of an ordinary folder as they are', async () => {
  const files = {
    'site/metadata.json': { title: 'My site' },
    'site/logo.png': 'a',
    'site/logo.png.json': { alt: 'A logo' },
    'site/intro.mp4': 'b',
    'site/intro.jpg': 'c',
    'site/broken.json': '{',
    'site/notes.xmp': 'd',
    'Albums/prices.csv': 'Images\n1',
  };
  expect(await read(files)).toEqual(Object.fromEntries(Object.keys(files).map((name) => [name, ''])));
});

it("names an export's own file that it cannot read", async () =>
  expect(
    (await read({ 'a.jpg.supplemental-metadata.json': '{', 'Photo Details.csv': 'imgName;hidden' })).notes,
  ).toEqual([
    expect.stringContaining('metadata.json is not as Takeout writes it'),
    expect.stringContaining('Details.csv is not as Apple writes it'),
  ]));
