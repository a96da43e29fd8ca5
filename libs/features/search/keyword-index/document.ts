import { setImmediate } from 'node:timers/promises';
import type { Facet } from '#assets';
import { fold } from '../text/fold.js';
import { partsOf, tokenize } from '../text/tokens.js';

export const shortFields = ['own', 'captions', 'place', 'labels', 'summary'] as const;
/** The parts of an asset whose words are searched. `own` is what the tenant wrote, and `text` its pages and transcript. */
export type WordField = (typeof shortFields)[number] | 'text';

/** What the index keeps whole, to count and to filter by. */
export type ValueField = Facet | 'owner' | 'state';
export type Values = Record<ValueField, string[]>;

/** An asset as it is indexed. Its word fields are tokenized, with a line for each tag, person or label. */
export interface SearchDocument extends Record<(typeof shortFields)[number], string> {
  /** The file's name, folded. */
  name: string;
  facets: Values;
  /** Absent where it has not changed. */
  text?: string;
}

export interface IndexedAsset {
  originalName: string;
  title: string | null;
  captions: string | null;
  summary: string | null;
  values: Values;
  /** Only those of an asset whose text has changed are read. */
  texts: string[] | null;
}

const linesOf = (texts: (string | null)[]): string =>
  texts
    .map((text) => tokenize(text ?? ''))
    .filter(Boolean)
    .join('\n');

export async function documentOf({
  originalName,
  title,
  captions,
  summary,
  values,
  texts,
}: IndexedAsset): Promise<SearchDocument> {
  return {
    name: fold(originalName),
    own: linesOf([originalName, title, ...values.tags, ...values.faces]),
    captions: linesOf(captions?.split('\n') ?? []),
    place: linesOf(values.places),
    labels: linesOf(values.labels),
    summary: linesOf([summary]),
    facets: values,
    text: texts ? await tokenizeLong(texts.join(' ')) : undefined,
  };
}

async function tokenizeLong(text: string): Promise<string> {
  const parts = [];
  for (const part of partsOf(text)) parts.push(await setImmediate(tokenize(part)));
  return parts.filter(Boolean).join(' ');
}
