import { readdirSync } from 'node:fs';
import pLimit from 'p-limit';
import { sample, samplesFolder } from '../../support/samples.js';
import type { Stack } from '../../support/stack.js';
import { sum } from '../measure.js';
import { dataSet, evenly } from './data.js';
import { peopleIn } from './samples.js';

/** Who is in a photo: everyone from the left, or else only the one in the middle. */
function photos(): { bytes: Buffer; who: string[] | string }[] {
  const lfw = dataSet('lfw');
  const own = readdirSync(`${samplesFolder}/faces`).map((name) => ({
    bytes: sample(`faces/${name}`),
    who: peopleIn(name),
  }));
  // The samples show public figures, who may be in LFW too.
  if (!lfw) return own;
  // The thresholds were set on those with ten photos or more.
  const people = evenly(
    lfw.list().filter((who) => lfw.list(who).length >= 5 && lfw.list(who).length < 10),
    150,
  );
  return [0, 1, 2, 3, 4].flatMap((turn) =>
    people.map((who) => ({ who, bytes: lfw.read(`${who}/${evenly(lfw.list(who), 5)[turn]}`) })),
  );
}

export async function measurePeople(stack: Stack) {
  const tenant = await stack.tenant();
  const truth = new Map<string, string>();
  await pLimit(4).map(photos(), async ({ bytes, who }) => {
    const { faces } = (
      await tenant.settled(
        (await tenant.send(bytes, { config: { auto_tag: true, vectorize: false, quality_metrics: false } })).body.id,
      )
    ).ai;
    const offCentre = ({ boundingBox: { left, top, width, height } }) =>
      Math.hypot(left + width / 2 - 0.5, top + height / 2 - 0.5);
    if (Array.isArray(who)) faces.forEach(({ faceId }, at) => truth.set(faceId, who[at]));
    else for (const { faceId } of faces.filter((face) => offCentre(face) < 0.12)) truth.set(faceId, who);
  });

  const groups: string[][] = [];
  for (const { id } of (await tenant.get('/v1/people?limit=1000')).body.people)
    groups.push(
      (await tenant.get(`/v1/people/${id}/faces`)).body.faces.flatMap(({ faceId }) => truth.get(faceId) ?? []),
    );
  const pairsIn = (names: string[]) =>
    sum([...Map.groupBy(names, (name) => name).values()].map(({ length }) => (length * (length - 1)) / 2));
  return {
    knownFaces: truth.size,
    knownPeople: new Set(truth.values()).size,
    groups: groups.filter(({ length }) => length > 0).length,
    mixedGroups: groups.filter((names) => new Set(names).size > 1).length,
    samePersonGrouped: sum(groups.map(pairsIn)) / pairsIn([...truth.values()]),
  };
}
