import { randomUUID } from 'node:crypto';
import { sql } from '#platform';
import { openDatabase } from '../../../test/support/database.js';
import { FaceAppearances } from './face-appearances.js';
import { FaceRepository } from './face.repository.js';

const { database, service, newCaller, addAsset } = await openDatabase();
const faces = service(FaceRepository);
let caller;
beforeEach(async () => (caller = await newCaller()));

/** All have the same box, as the speakers of an interview do. */
const face = (angle, start?, end?) => ({
  box: { left: 0.4, top: 0.2, width: 0.2, height: 0.3 },
  score: 0.9,
  yaw: 0,
  roll: 0,
  confirmed: true,
  vector: Float32Array.of(Math.cos(angle), Math.sin(angle)),
  appearance: end && { time: start + 1, spans: [{ start, end }] },
});
const save = (id, found) => database.transaction((tx) => faces.save(tx, caller.tenant, id, 'm', found));

async function addNamed(byName) {
  const { id } = await addAsset(caller);
  await save(id, Object.values(byName));
  const stored = await faces.ofAsset(caller.tenant, id);
  for (const [at, name] of Object.keys(byName).entries())
    await database.rows(sql`UPDATE face SET name = ${name}, person_id = ${randomUUID()} WHERE id = ${stored[at].id}`);
  return id;
}

it('gives the spans of the wanted people in the videos of one tenant', async () => {
  const video = await addNamed({ Zoë: face(0, 0, 4), Ben: face(2, 2, 6), Cleo: face(4, 8, 10) });
  const photo = await addNamed({ Zoë: face(0) });
  await addNamed({ Zoë: face(0, 0, 2) });
  const [, , cleo] = await faces.ofAsset(caller.tenant, video);
  const spansOf = async (tenant, names, personIds = []) =>
    Object.fromEntries(await service(FaceAppearances).spansOf(tenant, [video, photo], { names, personIds }));

  expect(await spansOf(caller.tenant, ['ZOE'])).toEqual({ [video]: [{ start: 0, end: 4 }] });
  expect(await spansOf(caller.tenant, ['ben', 'zoe'], [cleo.personId])).toEqual({
    [video]: [
      { start: 0, end: 6 },
      { start: 8, end: 10 },
    ],
  });
  expect([await spansOf(caller.tenant, ['Zo']), await spansOf((await newCaller()).tenant, ['Zoë'])]).toEqual([{}, {}]);
});

it('keeps each name with its person when a video is looked at again, and the best views are other frames', async () => {
  const video = await addNamed({ Anna: face(0, 0, 4), Ben: face(2, 4, 8) });
  await save(video, [face(2.1, 6, 8), face(0.1, 2, 4), face(4, 10, 12)]);
  expect((await faces.ofAsset(caller.tenant, video)).map(({ name }) => name)).toEqual(['Anna', 'Ben', null]);
});
