import { solid } from '../support/pictures.js';
import { describeWithSamples } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const tenant = await sharedStack().tenant();
const sydney = {
  GPSLatitudeRef: 'S',
  GPSLatitude: '33/1 51/1 25/1',
  GPSLongitudeRef: 'E',
  GPSLongitude: '151/1 12/1 55/1',
};
const rated =
  '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="4" xmp:CreateDate="2019-05-06T07:08:09-02:00"/></rdf:RDF></x:xmpmeta>';
const photo = (exif, width = 16) => solid(width, 16).withExif(exif).jpeg().toBuffer();

describe('a photo', () => {
  it('from the south has its sign, its place and its summer time', async () => {
    const exif = { IFD0: { Make: 'Acme' }, IFD2: { DateTimeOriginal: '2024:01:01 10:00:00' }, IFD3: sydney };
    expect(await tenant.store(await photo(exif))).toMatchObject({
      captureDate: '2023-12-31T23:00:00.000Z',
      captureLocalTime: '2024-01-01T10:00:00',
      captureOffset: '+11:00',
      cameraMake: 'Acme',
      location: { lat: expect.closeTo(-33.857, 3), lon: expect.closeTo(151.215, 3) },
      locationString: 'Sydney, New South Wales, Australia',
      exif: { Make: 'Acme' },
    });
    expect(await tenant.store(await photo(exif, 17), { config: { location_lookup: false } })).toMatchObject({
      locationString: null,
      stages: { locate: { status: 'skipped' } },
    });
  });

  it('with zeros for its date and position has neither', async () => {
    const zero = '0/1 0/1 0/1';
    const asset = await tenant.store(
      await photo({
        IFD2: { DateTimeOriginal: '0000:00:00 00:00:00' },
        IFD3: { ...sydney, GPSLatitude: zero, GPSLongitude: zero },
      }),
    );
    expect(asset).toMatchObject({ captureDate: null, location: null, stages: { exif: { status: 'done' } } });
  });

  it('keeps a date from its name through a renaming, and does not pass it to another owner', async () => {
    const bytes = await photo({}, 18);
    const { id } = await tenant.store(bytes, { name: 'signal-2020-05-06-070809.jpg' });
    const other = await tenant
      .with({ 'x-external-user-id': 'bo' })
      .send(bytes, { name: 'a.jpg', config: { vectorize: false } });
    expect(await tenant.settled(other.body.id)).toMatchObject({
      userId: 'bo',
      captureDate: null,
      captureLocalTime: null,
    });
    await tenant.patch(`/v1/assets/${id}`, { originalName: 'picnic.jpg' });
    await tenant.post(`/v1/assets/${id}/analyze`, { stages: ['exif'] });
    expect((await tenant.settled(id)).captureLocalTime).toBe('2020-05-06T07:08:09');
  });

  it('with only XMP has its date, and its rating unless the tenant gave one', async () => {
    const make = (width) => solid(width, 9).withXmp(rated).jpeg().toBuffer();
    expect(await tenant.store(await make(9))).toMatchObject({
      captureDate: '2019-05-06T09:08:09.000Z',
      metadata: { rating: 4 },
    });
    expect((await tenant.store(await make(10), { metadata: { rating: 1 } })).metadata.rating).toBe(1);
  });
});

describeWithSamples('the metadata of a sample', () => {
  it.each([
    ['exif/offset-plus3-gps-helsinki.jpg', '2022-08-14T11:12:31', 'HMD Global', /^Helsinki, Uusimaa, Finland$/],
    ['exif/no-offset-gps-tokyo.jpg', '2018-02-17T07:39:33', 'Apple', /Tokyo, Japan$/],
    ['exif/gps-west-colorado-iptc-date.jpg', '2022-01-10T19:15:44', null, /, Colorado, United States$/],
    ['exif/empty-gps-tags-cat-16mp.jpg', '2025-06-01T16:59:26', 'motorola', null],
    ['exif/nul-padded-strings-rocks.jpg', '2012-08-05T11:39:59', 'SONY', null],
    ['exif/gps-time-only.jpg', '2023-11-15T12:30:00', null, /^San Francisco, California/],
    ['exif/conflicting-dates.jpg', '2023-02-02T02:00:00', null, null],
    ['formats/iphone7-display-p3.heic', '2019-03-21T16:04:22', 'Apple', /, Nebraska, United States$/],
    ['av/video-iphone-rotated-dolby-vision.mov', '2023-05-09T11:41:46', 'Apple', /^London, England, United Kingdom$/],
  ])('%s', async (path, time, cameraMake, place) => {
    expect(await tenant.store(path)).toMatchObject({
      captureDate: expect.stringContaining(time),
      cameraMake,
      locationString: place && expect.stringMatching(place),
    });
  });
});
