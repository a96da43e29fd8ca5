import type { Settings, ToolLimits } from '#platform';

export type DocumentLimits = ToolLimits & { memoryBytes: number };

/** For any program that opens a document. */
export const documentLimits = (settings: Settings, signal?: AbortSignal): DocumentLimits => ({
  seconds: settings.maxDocumentSeconds,
  memoryBytes: settings.maxDocumentMemoryBytes,
  signal,
});
