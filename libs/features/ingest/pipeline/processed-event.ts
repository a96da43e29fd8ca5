import type { Asset, AssetRecord } from '#assets';

const maxSummary = 500;
const maxText = 10_000;

/** The data of `asset.processed`, in its three forms: a failure, a duplicate, and a finished asset. */
export function processedData(asset: Asset, record: AssetRecord, includeText: boolean): object {
  const { id, status, ai, aiAnalysis, exif, rawExif, summary, stages, ...rest } = record;
  if (asset.status === 'failed' || asset.status === 'infected') {
    const failed = Object.values(asset.stages).find((stage) => stage.status === 'failed');
    return { assetId: id, status: asset.status, error: failed?.reason ?? `The asset is ${asset.status}` };
  }
  if (asset.duplicate && asset.run === 1) return { id, status: asset.status, ...rest };

  const cut = (text: string | undefined, length: number): string | undefined =>
    text && text.length > length ? text.slice(0, length).replace(/\p{Cs}$/u, '') : text;
  let room = maxText;
  const fits = ({ text }: { text: string }): boolean => {
    room -= text.length + 1;
    return room >= 0;
  };
  const summaryLong = cut(ai.summaryLong, includeText ? maxText : maxSummary);
  const shown = { summaryLong, text: cut(ai.text, maxText), transcript: ai.transcript?.filter(fits) };
  const truncated = shown.summaryLong !== ai.summaryLong || shown.text !== ai.text || room < 0;
  const analysis = { ...ai, ...shown, truncated };
  return { assetId: id, status: asset.status, ...rest, stages, aiAnalysis: analysis, rawExif: rawExif ?? {} };
}
