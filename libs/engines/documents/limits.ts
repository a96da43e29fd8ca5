import type { Settings, ToolLimits } from '#platform';

export type DocumentLimits = ToolLimits & { memoryBytes: number };

/** For any program that opens a document. */
export function documentLimits(settings: Settings, signal?: AbortSignal): DocumentLimits {
  return { seconds: settings.maxDocumentSeconds, memoryBytes: settings.maxDocumentMemoryBytes, signal };
}
