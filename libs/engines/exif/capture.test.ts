import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withFolder } from '#platform';
import { makeMedia, useMediaPrograms } from '../../../test/support/media.js';
import { jpeg } from '../../../test/support/pictures.js';
import { fc } from '../../../test/support/properties.js';
import { tagged } from '../../../test/support/tagged.js';
import { formatCapture, parseCapture } from './capture.js';
import { captureAt, momentOf } from './date-tags.js';
import { ExifReader } from './exif-reader.js';
import { momentInName } from './file-name.js';

const tokyo = { lat: 35.7, lon: 139.7 };
const bestMoment = (tags) => momentOf(tags, {}, '');
const shown = (moment, position = null) => formatCapture(captureAt(moment, position))?.replace('.000', '');

describe('the capture time', () => {
  it('is the instant and the clock that the camera wrote, at any offset', () => {
    fc.assert(
      fc.property(
        fc.date({ min: new Date('1971'), max: new Date('2100'), noInvalidDate: true }),
        fc.constantFrom(-44, -14, 0, 4, 23, 36, 51, 56),
        (instant, quarters) => {
          const [date, time, fraction] = new Date(instant.getTime() + quarters * 900_000).toISOString().split(/[T.Z]/);
          const offset = `${quarters < 0 ? '-' : '+'}${new Date(Math.abs(quarters) * 900_000).toISOString().slice(11, 16)}`;
          const tags = {
            'EXIF:DateTimeOriginal': `${date.replaceAll('-', ':')} ${time}`,
            'EXIF:OffsetTimeOriginal': offset,
            'EXIF:SubSecTimeOriginal': fraction,
          };
          const capture = captureAt(bestMoment(tags), tokyo);
          expect(capture).toEqual({ captureDate: instant, captureLocalTime: `${date}T${time}`, captureOffset: offset });
          expect(parseCapture(formatCapture(capture))).toEqual(capture);
        },
      ),
    );
  });

  it.each([
    '0000:00:00 00:00:00',
    '    :  :     :  :  ',
    '2020:02:30 10:00:00',
    '1970:01:01 00:00:00',
    '2020:01:01 25:00:00',
    7,
    {},
  ])('passes over %j to the next date', (value) =>
    expect(
      shown(bestMoment({ 'EXIF:DateTimeOriginal': value, 'MakerNotes:DateTimeOriginal': '2011:01:02 03:04:05' })),
    ).toBe('2011-01-02T03:04:05'),
  );

  const scanned = { 'EXIF:CreateDate': '2021:02:03 10:00:00' };
  it.each([
    [{ 'EXIF:DateTimeOriginal': '2024:03:01 07:00:00' }, null, '2024-03-01T07:00:00'],
    [{ 'EXIF:DateTimeOriginal': '2024:03:01 07:00:00' }, tokyo, '2024-03-01T07:00:00+09:00'],
    [
      { 'EXIF:DateTimeOriginal': '2024:03:01 07:00:00', 'EXIF:OffsetTimeOriginal': '   :  ' },
      null,
      '2024-03-01T07:00:00',
    ],
    [{ 'QuickTime:CreateDate': '2024:02:29 22:00:00' }, null, '2024-02-29T22:00:00Z'],
    [{ 'QuickTime:CreateDate': '2024:02:29 22:00:00' }, tokyo, '2024-03-01T07:00:00+09:00'],
    [{ 'H264:DateTimeOriginal': '2012:07:01 18:30:05+02:00 DST' }, null, '2012-07-01T18:30:05+02:00'],
    [{ ...scanned, 'XMP:DateCreated': '1968:05' }, tokyo, '1968-05-01T00:00:00'],
    [{ ...scanned, 'IPTC:DateCreated': '1952:00:00' }, null, '1952-01-01T00:00:00'],
    [{ ...scanned, 'EXIF:DateTimeOriginal': '1952:07:     :  :' }, null, '1952-07-01T00:00:00'],
    [{ ...scanned, 'XMP:DateCreated': 2021 }, null, '2021-02-03T10:00:00'],
  ])('of %j at %j is %s', (tags, position, time) => expect(shown(bestMoment(tags), position)).toBe(time));

  const unzoned = { 'EXIF:DateTimeOriginal': '2024:03:01 07:00:30' };
  const zoned = { ...unzoned, 'EXIF:OffsetTimeOriginal': '+09:00' };
  it.each([
    [unzoned, { 'XMP:DateTimeOriginal': '2024:02:29 22:00:00Z' }, '2024-03-01T07:00:30'],
    [unzoned, { 'XMP:DateTimeOriginal': '2024:03:01 09:00:30' }, '2024-03-01T09:00:30'],
    [zoned, { 'XMP:DateTimeOriginal': '1999:12:31 12:00:00Z' }, '1999-12-31T12:00:00Z'],
    [zoned, { 'XMP:DateCreated': '1974' }, '1974-01-01T00:00:00'],
    [zoned, { 'XMP:DateCreated': '2024:03:01 07:00:30' }, '2024-03-01T07:00:30+09:00'],
    [zoned, { 'XMP:DateCreated': '2024:02:29 23:00:30+01:00' }, '2024-03-01T07:00:30+09:00'],
    [zoned, { 'XMP:DateCreated': '2024:03:01' }, '2024-03-01T07:00:30+09:00'],
    [zoned, { 'XMP:CreateDate': '2025:01:01 10:00:00' }, '2024-03-01T07:00:30+09:00'],
  ])('of %j with the sidecar %j is %s', (own, sidecar, time) => expect(shown(momentOf(own, sidecar, ''))).toBe(time));

  it("of a phone's video has the zone that its name shows", () =>
    expect(shown(momentOf({ 'QuickTime:CreateDate': '2024:02:29 22:00:41' }, {}, 'VID_20240301_070000.mp4'))).toBe(
      '2024-03-01T07:00:41+09:00',
    ));
});

describe('a name', () => {
  it.each([
    ['VID-20190102-WA0001.mp4', '2019-01-02T00:00:00'],
    ['WhatsApp Image 2021-07-14 at 18.15.02 (1).jpeg', '2021-07-14T18:15:02'],
    ['signal-2021-07-14-181502_002.jpeg', '2021-07-14T18:15:02'],
    ['signal-2021-07-14-18-15-02-123.jpg', '2021-07-14T18:15:02'],
    ['photo_2021-07-14_18-15-02.jpg', '2021-07-14T18:15:02'],
    ['Screenshot 2022-03-09 at 6.15.02\u202fPM.png', '2022-03-09T18:15:02'],
    ['Screen Shot 2022-03-09 at 12.15.02 AM.png', '2022-03-09T00:15:02'],
    ['Capture d’écran 2022-03-09 à 18.15.02.png', '2022-03-09T18:15:02'],
    ['截屏2022-03-09 下午6.15.02.png', '2022-03-09T18:15:02'],
    ['Screenshot 2022-03-09 181502.png', '2022-03-09T18:15:02'],
    ['Screenshot_2022-03-09-18-15-02-123_com.example.jpg', '2022-03-09T18:15:02'],
    ['IMG20240221145914.jpg', '2024-02-21T14:59:14'],
    ['PXL_20230101_031502123.jpg', '2023-01-01T03:15:02Z'],
    ['received_20120304123456789.jpeg', undefined],
    ['20120304_5f3a9c1b2e_o.jpg', undefined],
    ['ab20120304120000cd.jpg', undefined],
    ['order-20210714.png', undefined],
    ['IMG-20211341-WA0001.jpg', undefined],
    ['Poster 2099-05-01.png', undefined],
  ])('%s gives %s', (name, time) => expect(shown(momentInName(name))).toBe(time));

  it('never throws, and gives only valid times', () => {
    const parts = fc.array(fc.constantFrom('2021', '19', '07', '99', '0', '-', '_', '.', ' at ', 'PM', '-WA1'), {
      maxLength: 14,
    });
    fc.assert(fc.property(parts, (name) => momentInName(name.join(''))?.time.isValid ?? true));
  });
});

describe('a file', () => {
  useMediaPrograms();
  const reader = new ExifReader();
  afterAll(() => reader.close());
  const read = (bytes, name = 'file') =>
    withFolder(async (folder) => {
      await writeFile(join(folder, 'file'), bytes);
      return reader.read(join(folder, 'file'), name);
    });
  const frames = '-f lavfi -i color=s=64x48:d=0.2';

  it('in WMV has its date', async () => {
    const video = await makeMedia(`${frames} -metadata creation_time=2008-08-09T10:11:12Z`, 'wmv');
    expect((await read(video)).captureDate).toEqual(new Date('2008-08-09T10:11:12Z'));
  });

  it("in AVCHD has the camcorder's clock", async () => {
    // The camera's record is user data in the picture's stream: its zone, year and month, then its day and time.
    const record = Buffer.from('17ee8c60f84d11d98cd60800200c9a664d44504d02' + '1812201207' + '1901183005', 'hex');
    const unit = Buffer.concat([Buffer.of(0, 0, 0, 1, 6, 5, record.length), record, Buffer.of(0x80)]);
    const stream = await makeMedia(`${frames} -c:v libx264 -bf 0 -bsf:v filter_units=remove_types=6`, 'h264');
    const video = await withFolder(async (folder) => {
      const slice = stream.indexOf(Buffer.of(0, 0, 1, 0x65));
      await writeFile(join(folder, 'in.h264'), [stream.subarray(0, slice), unit, stream.subarray(slice)]);
      return makeMedia(`-i ${join(folder, 'in.h264')} -c copy -bsf:v setts=ts=N*3600`, 'm2ts');
    });
    expect(await read(video)).toMatchObject({ captureLocalTime: '2012-07-01T18:30:05', captureOffset: '+09:00' });
  });

  it('is dated by its tags before its name', async () => {
    const photo = tagged(await jpeg(), 'XMP:DateCreated=1968:05');
    expect((await read(photo, 'IMG-20210714-WA0023.jpg')).captureLocalTime).toBe('1968-05-01T00:00:00');
  });
});
