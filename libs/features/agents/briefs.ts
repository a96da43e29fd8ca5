import type { AssetRecord } from '#assets';

const maxText = 4000;

/** An agent pays for every token, so what is empty is left out. */
const compact = (fields: object): object =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : (value ?? '') !== '')),
  );

export function brief({
  id,
  originalName: name,
  title,
  path,
  mimeType,
  status,
  summary,
  tags,
  url,
}: AssetRecord): object {
  return compact({ id, name, title, path, mimeType, status, summary, tags, url });
}

export function detailed(record: AssetRecord): object {
  const { size, width, height, duration, pageCount, captureDate, locationString: place, metadata, ai, stages } = record;
  const { captureLocalTime } = record;
  const facts = { size, width, height, duration, pageCount, captureDate, captureLocalTime, place, metadata };
  return compact({
    ...brief(record),
    ...facts,
    summary: ai.summaryLong,
    labels: ai.labels?.map(({ name }) => name),
    people: ai.faces?.flatMap(({ name }) => name ?? []),
    text: (ai.text ?? ai.transcript?.map(({ text }) => text).join(' '))?.slice(0, maxText).toWellFormed(),
    problems: Object.entries(stages).flatMap(([name, { status, reason = '' }]) =>
      status === 'failed' ? `${name}: ${reason}` : [],
    ),
  });
}
