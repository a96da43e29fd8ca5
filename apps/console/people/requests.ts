import type { components } from '../../client/schema.js';
import { api, byId, call } from '../api/client.js';
import { announceChange } from '../api/events.js';

export type Person = components['schemas']['Person'];

async function allPeople(): Promise<Person[]> {
  const all: Person[] = [];
  for (let page = 1; ; page++) {
    const { people } = await call(api.GET('/v1/people', { params: { query: { page, limit: 1000 } } }));
    all.push(...people);
    if (people.length < 1000) return all;
  }
}

/** The person who has this face. Several people may have its name. */
export async function personWith(faceId: string, name: string): Promise<Person | undefined> {
  for (const person of (await allPeople()).filter((other) => other.name === name)) {
    for (let page = 1; (page - 1) * 1000 < person.faceCount; page++) {
      const params = { path: { id: person.id }, query: { page, limit: 1000 } };
      const { faces } = await call(api.GET('/v1/people/{id}/faces', { params }));
      if (faces.some((face) => face.faceId === faceId)) return person;
    }
  }
  return undefined;
}

/** An empty name clears it. Gives the person as they are then. */
export async function renamePerson(id: string, name: string): Promise<Person> {
  const person = await call(api.PATCH('/v1/people/{id}', { ...byId(id), body: { name: name || null } }));
  announceChange();
  return person;
}
