import { entryOf } from '../values.js';

/** What the Admin API calls each parameter, where it describes a transformation. */
const longNames: Record<string, string> = {
  a: 'angle',
  ac: 'audio_codec',
  af: 'audio_frequency',
  ar: 'aspect_ratio',
  b: 'background',
  bo: 'border',
  br: 'bit_rate',
  c: 'crop',
  co: 'color',
  cs: 'color_space',
  d: 'default_image',
  dl: 'delay',
  dn: 'density',
  du: 'duration',
  e: 'effect',
  eo: 'end_offset',
  f: 'fetch_format',
  fl: 'flags',
  fn: 'custom_function',
  g: 'gravity',
  h: 'height',
  ki: 'keyframe_interval',
  l: 'overlay',
  o: 'opacity',
  p: 'prefix',
  pg: 'page',
  q: 'quality',
  r: 'radius',
  so: 'start_offset',
  sp: 'streaming_profile',
  t: 'transformation',
  u: 'underlay',
  vc: 'video_codec',
  vs: 'video_sampling',
  w: 'width',
  z: 'zoom',
};
const shortNames = {
  ...Object.fromEntries(Object.entries(longNames).map(([short, long]) => [long, short])),
  format: 'f',
  extension: 'f',
};

type Value = string | number | boolean;

/** One object for each step. */
export type StepInfo = Record<string, Value | Value[]>;

export function infoOf(steps: string): StepInfo[] {
  const entryFor = (parameter: string): [string, Value] => {
    const [key = '', ...rest] = parameter.split('_');
    const value = rest.join('_');
    // `1.0` stays text, as it is a share and `1` is a pixel.
    return [entryOf(longNames, key) ?? key, String(Number(value)) === value ? Number(value) : value];
  };
  return steps.split('/').map((step) => {
    const byName = Map.groupBy(step.split(',').map(entryFor), ([name]) => name);
    return Object.fromEntries(
      Array.from(byName, ([name, entries]) => [
        name,
        entries.length > 1 ? entries.map(([, value]) => value) : (entries[0]?.[1] ?? ''),
      ]),
    );
  });
}

/** A name that is not known stays as it is, and is refused where the steps are read. */
export function stepsOf(info: StepInfo[]): string {
  const parameterOf = ([name, value]: [string, StepInfo[string]]): string => {
    const text = [value].flat().join(/^(flags|transformation|angle)$/.test(name) ? '.' : ':');
    return name === 'raw_transformation' ? text : `${entryOf(shortNames, name) ?? name}_${text.replace(/^#/, 'rgb:')}`;
  };
  return info
    .map((step) => Object.entries(step).map(parameterOf).join())
    .filter(Boolean)
    .join('/');
}
