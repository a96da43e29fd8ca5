import type { Asset } from '#assets';
import { hasPages, officeTypes, readerFormatOf, textTypes } from '#documents/types';
import type { Objection, Step } from './step.js';

const when =
  (holds: (asset: Asset) => unknown, otherwise: string): Objection =>
  (asset) =>
    holds(asset) ? undefined : otherwise;

const isImage = ({ picture, media }: Asset): unknown => picture ?? media?.video;
const notAPicture = when(({ picture }) => picture, 'the file is not a picture');
const notAVideo = when(({ media }) => media?.video, 'the file is not a video');
const notAPictureOrVideo = when(isImage, 'the file is not a picture or a video');
const nothingToShow = when(
  (asset) => isImage(asset) ?? asset.media?.cover ?? hasPages(asset.mimeType),
  'the file has no picture, frame, cover or page',
);
const nothingToSee = when((asset) => isImage(asset) ?? asset.pageCount, 'the file has nothing to look at');
const notADocument = when(
  ({ mimeType }) =>
    hasPages(mimeType) || officeTypes.has(mimeType) || textTypes.test(mimeType) || readerFormatOf(mimeType),
  'the file is not a document',
);
const nothingToRead = when((asset) => scannedPages(asset).length, 'the file has no picture or scanned page');
const nothingToSummarize = when(
  (asset) => isImage(asset) ?? asset.pageCount ?? (asset.pages?.[0] || asset.transcript?.length),
  'the file has nothing to summarize',
);
const noText = when(
  ({ pages, picture, transcript }) => transcript?.length || pages?.some((text) => text.length > (picture ? 60 : 0)),
  'the file has no text',
);

/** Subtitles in another language than the sound's are not what is said. */
const subtitlesSuffice: Objection = ({ media }, stages) => {
  const spoken = media?.audio?.language;
  const written = media?.subtitles?.[0]?.language;
  const areForeign = spoken && written && spoken !== written;
  return stages.subtitles?.status === 'done' && !areForeign ? 'the file has subtitles of its own' : undefined;
};

/** A file up to this size is fetched whole, once, for all the stages of a job. */
export const smallFileBytes = 64 * 1024 ** 2;

const seconds = ({ media }: Asset): number => Math.max(1, media?.duration ?? 1);
const frames = (asset: Asset): number => Math.min(60, Math.ceil(seconds(asset) / 5));
const faceFrames = (asset: Asset): number => Math.min(100, Math.ceil(seconds(asset) / 2));

/** About how many pictures moderation looks at. A document's pages have not been counted by then. */
function views(asset: Asset): number {
  if (hasPages(asset.mimeType)) return 20;
  const ofVideo = asset.media?.video ? Math.ceil(seconds(asset)) : 1;
  return Math.min(100, Math.max(asset.pageCount ?? 1, asset.picture?.frames ?? 1, ofVideo));
}

/** The pages for OCR, from 1. */
export function scannedPages({ picture, pageCount, scannedPages: scans }: Asset): number[] {
  return picture ? Array.from({ length: pageCount ?? 1 }, (_, index) => index + 1) : (scans ?? []);
}

const steps = [
  {
    stage: 'fetch',
    queue: 'fetch',
    // The stages that follow then read the same download.
    queueFor: ({ source, size }) => (source && 'isLinked' in source && size <= smallFileBytes ? 'ingest' : undefined),
    gate: true,
    unless: [when(({ source }) => source, 'the file came with the request')],
  },

  // Prepare: the asset becomes deliverable.
  { stage: 'scan', queue: 'ingest', gate: true, flag: 'antivirus_scan' },
  { stage: 'probe', queue: 'ingest', gate: true, quick: true, version: 3 },
  { stage: 'proxies', queue: 'ingest', gate: true, quick: true, needs: 'probe', unless: [notAPicture] },
  {
    stage: 'moderate',
    queue: 'embedding',
    gate: true,
    flag: 'content_moderation',
    unless: [nothingToShow, when(({ ai }) => !ai.moderation?.decision, 'a reviewer has decided')],
    units: views,
    version: 2,
    price: 'ai_analysis',
  },
  {
    stage: 'exif',
    queue: 'ingest',
    quick: true,
    unless: [
      when(
        ({ picture, width, media }) => picture ?? width ?? media,
        'the file is not a picture, a video or a recording',
      ),
    ],
    version: 3,
  },
  {
    stage: 'locate',
    queue: 'ingest',
    quick: true,
    needs: 'exif',
    flag: 'location_lookup',
    unless: [when(({ location }) => location, 'the file has no GPS position')],
  },
  { stage: 'quality', queue: 'ingest', quick: true, flag: 'quality_metrics', unless: [notAPicture] },
  { stage: 'text', queue: 'documents', unless: [notADocument], version: 3 },
  {
    stage: 'poster',
    queue: 'documents',
    after: ['text'],
    unless: [
      when(
        ({ media, picture, pageCount }) => media?.video ?? media?.cover ?? (!picture && pageCount),
        'the file has no frames or pages',
      ),
    ],
    version: 2,
  },
  { stage: 'keyframes', queue: 'documents', unless: [notAVideo] },
  {
    stage: 'subtitles',
    queue: 'documents',
    unless: [when(({ media }) => media?.subtitles, 'the file has no subtitles')],
  },
  {
    stage: 'prewarm',
    queue: 'render',
    after: ['poster', 'keyframes'],
    unless: [when(({ config }) => config.render_on_upload, 'config.render_on_upload is not set'), nothingToSee],
  },

  // Analyze: it becomes searchable.
  {
    stage: 'embed',
    queue: 'embedding',
    reads: ['poster'],
    flag: 'vectorize',
    unless: [nothingToSee],
    units: frames,
    price: 'ai_analysis',
  },
  { stage: 'index', queue: 'index', inline: true, needs: 'embed' },
  {
    stage: 'labels',
    queue: 'embedding',
    quick: true,
    reads: ['embed'],
    flag: 'auto_tag',
    unless: [nothingToSee],
    price: 'ai_analysis',
    models: ({ embeddingModel }) => [embeddingModel],
    version: 2,
  },
  {
    stage: 'faces',
    queue: 'face',
    reads: ['poster'],
    flag: 'auto_tag',
    unless: [notAPictureOrVideo],
    units: faceFrames,
    price: 'ai_analysis',
    models: ({ faceDetectionModel, faceRecognitionModel }) => [`${faceDetectionModel} and ${faceRecognitionModel}`],
  },
  {
    stage: 'people',
    queue: 'index',
    inline: true,
    reads: ['faces'],
    // After a re-analysis there may be old faces to take out of the index.
    unless: [notAPictureOrVideo, when(({ ai, run }) => ai.faces?.length || run > 1, 'no face was found')],
  },

  // Describe. These wait for the quicker stages, and so share one job.
  {
    stage: 'expressions',
    queue: 'analysis',
    needs: 'faces',
    after: ['labels'],
    models: ({ embeddingModel }) => [embeddingModel],
  },
  {
    stage: 'ocr',
    queue: 'analysis',
    reads: ['text'],
    after: ['labels', 'faces'],
    flag: 'auto_tag',
    unless: [nothingToRead],
    units: (asset) => (asset.pageCount ? 10 * Math.min(100, scannedPages(asset).length) : 0),
    price: 'ai_analysis',
    models: ({ ocrModel }) => [ocrModel],
    version: 2,
  },
  {
    stage: 'transcribe',
    queue: 'analysis',
    reads: ['subtitles'],
    after: ['labels'],
    flag: 'auto_summarize',
    unless: [when(({ media }) => media?.audio, 'the file has no sound'), subtitlesSuffice],
    units: ({ media }) => media?.duration ?? 0,
    price: 'transcription',
    models: ({ speechModel }) => [speechModel],
    version: 2,
  },
  {
    stage: 'summarize',
    queue: 'analysis',
    reads: ['text', 'labels', 'ocr', 'transcribe'],
    flag: 'auto_summarize',
    unless: [nothingToSummarize],
    price: 'ai_analysis',
    models: ({ summaryUrl, summaryRemoteModel, captionModel, summaryModel }) =>
      summaryUrl ? [summaryRemoteModel] : [captionModel, summaryModel],
    version: 2,
  },
  {
    stage: 'passages',
    queue: 'documents',
    reads: ['text', 'ocr', 'transcribe'],
    flag: 'vectorize',
    unless: [noText],
    price: 'ai_analysis',
    models: ({ passageModel }) => [passageModel],
    version: 2,
  },
  { stage: 'index_passages', queue: 'index', inline: true, needs: 'passages' },

  // Only on request.
  { stage: 'cutout', queue: 'cutout', flag: 'remove_background', unless: [notAPicture] },
  {
    stage: 'stream',
    queue: 'hls',
    flag: 'adaptive_stream',
    unless: [notAVideo, when(({ hlsStream }) => !hlsStream, 'it has a stream already')],
    units: seconds,
  },
] as const satisfies Step[];

export type StageName = (typeof steps)[number]['stage'];

/** Ingest. A step is listed after those that it waits for, and a job runs its stages in this order. */
export const pipeline: readonly Step<StageName>[] = steps;

export const stageNames = pipeline.map(({ stage }) => stage);

/** These stages, and every stage that uses their results. */
export function withDependents(names: readonly StageName[]): StageName[] {
  const found = new Set(names);
  for (const { stage, needs, reads = [] } of pipeline)
    if ([needs, ...reads].some((name) => name && found.has(name))) found.add(stage);
  return stageNames.filter((name) => found.has(name));
}
