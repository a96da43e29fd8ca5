import { BadInput } from '#platform';
import { readEach, Unsupported, unsupported } from '../unsupported.js';
import { decoded } from '../values.js';

/** One of the parts between a URL's slashes. */
export interface Step {
  values: Map<string, string>;
  flags: string[];
  /** It came from a named transformation. */
  isNamed: boolean;
}

/** Gives the steps of a named transformation, as in a URL. */
export type NamedSteps = (name: string) => string | undefined;

const honoured = new Set(
  'a ac ar b bo br c co cs d dl dpr du e eo f fl g h l o pg q r so sp t u vc vs w x y z'.split(' '),
);
const refused = new Set('af bl dn fn fps if ki p'.split(' '));
const maxSteps = 50;
const maxNesting = 4;

const keyOf = (parameter: string): string => parameter.split('_', 1)[0] ?? '';

export function beginsStep(segment: string): boolean {
  const key = keyOf(segment);
  return segment.startsWith('$') || (segment.includes('_') && (honoured.has(key) || refused.has(key)));
}

/** The names that these steps use, in `t_a` and `t_a.b`. */
export const namesIn = (segments: string[]): string[] =>
  segments
    .flatMap((segment) => decoded(segment).split(','))
    .flatMap((parameter) => (parameter.startsWith('t_') ? parameter.slice(2).split('.') : []));

/** A named transformation's steps come before the rest of the step that names it. */
export function parseSteps(segments: string[], named: NamedSteps): Step[] {
  const steps: Step[] = [];
  let count = 0;
  const read = (segment: string, depth: number): void => {
    count++;
    if (count > maxSteps) throw new BadInput(`The URL has more than the limit of ${maxSteps} steps`);
    const step: Step = { values: new Map(), flags: [], isNamed: depth > 0 };
    readEach(decoded(segment).split(',').filter(Boolean), (parameter) => {
      const key = keyOf(parameter);
      const value = parameter.slice(key.length + 1);
      if (!honoured.has(key)) throw unsupported(key.startsWith('$') ? 'A variable ($)' : `${key}_`);
      if (key === 'fl') step.flags.push(...(value.startsWith('attachment:') ? [value] : value.split('.')));
      else if (key !== 't') step.values.set(key, value);
      else for (const name of value.split('.')) expand(name, depth + 1);
    });
    if (step.values.size + step.flags.length > 0) steps.push(step);
  };
  const expand = (name: string, depth: number): void => {
    const definition = named(name);
    const parameter = `t_${name.slice(0, 60).toWellFormed()}`;
    if (definition === undefined) throw new Unsupported([parameter], `${parameter} is no named transformation`);
    if (depth > maxNesting) throw unsupported(parameter, `within ${maxNesting} other named transformations`);
    readEach(definition.split('/'), (segment) => read(segment, depth));
  };
  readEach(segments, (segment) => read(segment, 0));
  return steps;
}
