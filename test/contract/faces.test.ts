import sharp from 'sharp';
import { sql } from '#platform';
import { refusal, request } from '../support/client.js';
import { openStream } from '../support/event-stream.js';
import { eventually } from '../support/eventually.js';
import { makeMedia } from '../support/media.js';
import { decode, difference, solid, unique } from '../support/pictures.js';
import { describeWithSamples, sample, samplesFolder } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

const add = (file, client = tenant, config = {}) =>
  client.store(typeof file === 'string' ? `faces/person-${file}` : file, { config: { auto_tag: true, ...config } });
const names = async ({ id }, client = tenant) =>
  (await client.get(`/v1/assets/${id}`)).body.ai.faces.map(({ name }) => name);
const path = ({ faceId }) => `/v1/rekognition/faces/${faceId}`;
async function name(face, value) {
  const answer = await tenant.call('PUT', path(face), { name: value });
  await stack.idle(tenant);
  return answer;
}

/** Four seconds of each picture, at the left of a wide frame. */
function slideshow(...files) {
  const inputs = files.map((file) => `-r 1/4 -i ${samplesFolder}/faces/person-${file}`);
  const slides = files.map((_, at) => `[${at}]scale=-2:360,pad=800:360,setsar=1,format=yuv420p[s${at}];`);
  const joined = `${files.map((_, at) => `[s${at}]`).join('')}concat=n=${files.length},setpts=4*N/TB,tpad=stop=1:stop_mode=clone,fps=2`;
  return makeMedia(`${inputs.join(' ')} -filter_complex ${slides.join('')}${joined} -t ${4 * files.length}`, 'mp4');
}

describeWithSamples('faces', () => {
  it.each(['upright', 'orientation-6'])(
    'are found where they are in the %s picture, profile and all',
    async (which) => {
      const { faces, faceDetails } = (await add(`c-and-d-${which}.jpg`)).ai;
      const centres = faces.map(({ boundingBox: { left, top, width, height } }) => [
        left + width / 2,
        top + height / 2,
      ]);
      expect(centres).toEqual(
        [
          [0.368, 0.308],
          [0.688, 0.239],
        ].map((centre) => centre.map((value) => expect.closeTo(value, 1))),
      );
      expect(faceDetails[0]).toMatchObject({ smile: false });
      expect(Math.abs(faceDetails[1].poseYaw)).toBeGreaterThan(Math.abs(faceDetails[0].poseYaw) + 15);
    },
  );

  it('are found when they are many and small', async () => {
    const input = await sharp(sample('faces/person-a-3-group-of-four.jpg')).resize(480).toBuffer();
    const crowd = solid(3840, 2560).composite(
      [0, 1100, 2240].flatMap((top) => [0, 1300, 2400, 3360].map((left) => ({ input, left, top }))),
    );
    expect(
      (await add(await crowd.jpeg().toBuffer(), tenant, { quality_metrics: false })).ai.faces.length,
    ).toBeGreaterThanOrEqual(44);
  });

  it('steer pos=face and pos=attention, through a turn too', async () => {
    const portrait = await sharp(sample('faces/person-e-astronaut.png')).toBuffer();
    const asset = await add(
      await solid(2000, 512)
        .composite([{ input: portrait, left: 1200, top: 0 }])
        .png()
        .toBuffer(),
    );
    expect(asset.ai.faceDetails).toMatchObject([{ smile: true, eyesOpen: true }]);
    const { left, width } = asset.ai.faces[0].boundingBox;
    const crop = `${Math.round(2000 * (left + width / 2) - 256)},0,512,512`;
    for (const [pos, turn] of [
      ['face', ''],
      ['face', '&rot=90&flip=true'],
      ['attention', ''],
    ])
      expect(
        difference(
          await tenant.picture(asset, `w=64&h=64&pos=${pos}${turn}`),
          await tenant.picture(asset, `w=64&crop=${crop}${turn}`),
        ),
      ).toBeLessThan(10);
  });

  it("take a name, which reaches the same person's and nobody else's, now and later", async () => {
    const stranger = await stack.tenant();
    const [portrait, group, other, foreign] = await Promise.all([
      add('a-1-portrait.jpg'),
      add('a-3-group-of-four.jpg'),
      add('b-2-standing.jpg'),
      add('a-1-portrait.jpg', stranger),
    ]);
    const [face] = portrait.ai.faces;
    expect(await stranger.call('PUT', path(face), { name: 'X' })).toMatchObject(refusal(404, /^Face not found$/));
    const stream = await openStream(tenant);
    expect((await name(face, 'Ann')).body).toMatchObject({
      faceId: face.faceId,
      name: 'Ann',
      confidence: expect.any(String),
    });
    expect([await names(group), await names(other), await names(foreign, stranger)]).toEqual([
      [null, null, 'Ann', null],
      [null],
      [null],
    ]);
    await eventually(() =>
      expect(stream.events).toMatchObject([
        { event: 'face.propagation.started', data: { faceId: face.faceId, name: 'Ann' } },
        { event: 'face.propagation.completed', data: { matchCount: 1 } },
      ]),
    );
    stream.close();
    expect(await tenant.find('', { filters: { face: 'ann' } })).toHaveLength(2);
    const later = await add('a-2-standing.jpg');
    expect(await names(later)).toEqual(['Ann']);

    await name(later.ai.faces[0], 'Zoë');
    expect([await names(portrait), await names(group)]).toEqual([['Zoë'], [null, null, 'Zoë', null]]);
    for (let repeat = 0; repeat < 2; repeat++) expect((await tenant.delete(`${path(face)}/name`)).body.name).toBeNull();
    expect([await names(portrait), await names(later)]).toEqual([[null], ['Zoë']]);
  });

  it('are grouped into people, whom a user can name, split and merge', async () => {
    const stranger = await stack.tenant();
    const [portrait, standing] = await Promise.all(
      ['a-1-portrait.jpg', 'a-2-standing.jpg', 'b-2-standing.jpg'].map((file) => add(file)),
    );
    await add('a-1-portrait.jpg', stranger);
    const people = async (client = tenant) => (await client.get('/v1/people')).body.people;
    const [first] = await people();
    expect(await people()).toMatchObject([{ name: null, faceCount: 2, assetCount: 2 }, { faceCount: 1 }]);
    expect(await decode((await request(first.thumbnailUrl)).bytes)).toMatchObject({ width: 200, height: 200 });

    const person = `/v1/people/${first.id}`;
    expect(await stranger.patch(person, { name: 'X' })).toMatchObject(refusal(404, /^Person not found$/));
    expect((await tenant.patch(person, { name: 'Ann' })).body).toMatchObject({ id: first.id, name: 'Ann' });
    expect([await names(portrait), await names(standing), await people(stranger)]).toMatchObject([
      ['Ann'],
      ['Ann'],
      [{ name: null }],
    ]);

    // A face that is taken out stays out, though the next one is like both.
    const { body: alone } = await tenant.delete(`${person}/faces/${standing.ai.faces[0].faceId}`);
    expect(await names(await add('a-3-group-of-four.jpg'))).toContain('Ann');
    expect([alone.faceCount, await names(standing)]).toEqual([1, [null]]);
    expect(await tenant.find('', { filters: { personId: first.id } })).toHaveLength(2);

    expect((await tenant.post(`/v1/people/${alone.id}/merge`, { ids: [first.id] })).body).toMatchObject({
      name: 'Ann',
      faceCount: 3,
    });
    expect([await names(standing), (await tenant.get(person)).status]).toEqual([['Ann'], 404]);
    await tenant.delete(`/v1/assets/${portrait.id}`);
    expect((await tenant.get(`/v1/people/${alone.id}/faces`)).body.faces).toHaveLength(2);
    await tenant.patch(`/v1/people/${alone.id}`, { name: null });
    expect(await names(standing)).toEqual([null]);
  });

  it('are found in a video, once for each person, and each is shown from its own frame', async () => {
    const portrait = await add('a-1-portrait.jpg');
    await name(portrait.ai.faces[0], 'Ann');
    const video = await add(await slideshow('e-astronaut.png', 'a-1-portrait.jpg', 'e-astronaut.png'));
    const span = (start) => ({ start, end: start + 4 });
    expect(video.ai.faces).toMatchObject([
      { name: null, spans: [span(0), span(8)] },
      { name: 'Ann', spans: [span(4)] },
    ]);
    expect(video.ai.faceDetails[0]).toMatchObject({ smile: true, eyesOpen: true });
    const { results } = (await tenant.post('/v1/search', { filters: { face: 'ann' } })).body;
    expect(results.map(({ moments }) => moments)).toEqual([[{ ...span(4), score: 1 }], undefined]);
    expect(await stack.charges(tenant)).toMatchObject({ ai_analysis: 2 });

    const [astronaut, ann] = video.ai.faces;
    for (const [frame, { left, width }] of [
      ['', astronaut.posterBox],
      [`&time=${ann.time}`, ann.boundingBox],
    ]) {
      const crop = `${Math.round(800 * (left + width / 2) - 45)},0,90,360`;
      const focused = await tenant.picture(video, `w=32&h=128&pos=face${frame}`);
      expect(difference(focused, await tenant.picture(video, `w=32&crop=${crop}${frame}`))).toBeLessThan(10);
    }

    // The picture of her face in the video is itself recognized as hers.
    const [person] = (await tenant.get('/v1/people')).body.people;
    const { faces } = (await tenant.get(`/v1/people/${person.id}/faces`)).body;
    const { thumbnailUrl } = faces.find(({ time }) => time === ann.time);
    expect(await names(await add((await request(thumbnailUrl)).bytes))).toEqual(['Ann']);
  });

  it('that have no group are given one by the job of their migration, and keep their names', async () => {
    const [portrait, standing] = await Promise.all(['a-1-portrait.jpg', 'a-2-standing.jpg'].map((file) => add(file)));
    await name(portrait.ai.faces[0], 'Ann');
    await tenant.delete(`${path(standing.ai.faces[0])}/name`);
    await stack.query(sql`
      WITH ungrouped AS (
        UPDATE face SET person_id = NULL, moment = NULL, detached = false WHERE tenant_id = ${tenant.connection.orgId} RETURNING tenant_id, asset_id)
      INSERT INTO job (tenant_id, queue, name, payload, units) SELECT tenant_id, 'index', 'face.group', jsonb_build_object('assetId', asset_id), 1 FROM ungrouped`);
    await eventually(async () =>
      expect((await tenant.get('/v1/people')).body.people).toMatchObject([{ name: 'Ann', faceCount: 2 }]),
    );
    expect(await names(standing)).toEqual([null]);
  });

  it('get new ids, and lose their names, in a re-analysis', async () => {
    const asset = await add(unique(sample('faces/person-e-astronaut.png')));
    await name(asset.ai.faces[0], 'Eileen');
    await tenant.post(`/v1/assets/${asset.id}/analyze`, { config: { auto_summarize: false } });
    expect((await tenant.settled(asset.id)).ai.faces).toMatchObject([{ name: null }]);
    expect((await name(asset.ai.faces[0], 'Eileen')).status).toBe(404);
  });
});
