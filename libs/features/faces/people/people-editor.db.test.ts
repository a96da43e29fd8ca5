import { randomUUID } from 'node:crypto';
import { JobRegistry } from '#jobs';
import { insertion, sql } from '#platform';
import { openDatabase } from '../../../../test/support/database.js';
import { FaceNamePropagation } from '../face-name-propagation.js';
import { FaceNamingService } from '../face-naming.service.js';
import { PeopleEditor } from './people-editor.js';

const { database, service, newCaller, addAsset, jobsOf } = await openDatabase();
service(FaceNamePropagation);
const editor = service(PeopleEditor);
let caller, first, second;

/** A person of two faces, which have no vectors and so match no others. */
async function addPerson() {
  const person = { id: randomUUID(), faceId: randomUUID() };
  for (const faceId of [person.faceId, randomUUID()]) {
    const face = { faceId, personId: person.id, box: {}, score: 1, yaw: 0, roll: 0, confirmed: true, model: 'm' };
    await database.rows(
      sql`INSERT INTO face ${insertion({ ...face, tenantId: caller.tenant, assetId: (await addAsset(caller)).id })}`,
    );
  }
  return person;
}

async function nameFace({ faceId }, name) {
  await service(FaceNamingService).set(caller, faceId, name);
  const { payload } = (await jobsOf(caller)).at(-1);
  await service(JobRegistry)
    .jobs.get('face.propagate')
    .run({ ...caller, payload, commit: (save) => database.transaction(save) });
}

const namesOf = async ({ id }) =>
  (await database.rows(sql`SELECT name FROM face WHERE person_id = ${id}`)).map(({ name }) => name).join();

beforeEach(async () => {
  caller = await newCaller();
  [first, second] = [await addPerson(), await addPerson()];
});

it.each([
  ['a person', ({ id }, name) => editor.rename(caller, id, name)],
  ['a face', nameFace],
])('keeps two people apart when %s is given a name that is in use, and renames only one of them', async (_, name) => {
  await name(first, 'Anna');
  await name(second, 'Anna');
  expect([await namesOf(first), await namesOf(second)]).toEqual(['Anna,Anna', 'Anna,Anna']);
  await name(second, 'Bea');
  expect([await namesOf(first), await namesOf(second)]).toEqual(['Anna,Anna', 'Bea,Bea']);
});

it('merges only those that a merge names', async () => {
  const third = await addPerson();
  for (const { id } of [first, third]) await editor.rename(caller, id, 'Anna');
  await editor.merge(caller, second.id, [first.id]);
  expect([await namesOf(second), await namesOf(third)]).toEqual(['Anna,Anna,Anna,Anna', 'Anna,Anna']);
});
