export interface ByteRange {
  start: number;
  /** Inclusive, as in HTTP. */
  end: number;
}

/** An object that has a key in our store, and its bytes elsewhere. */
export interface LinkedObject {
  size: number;
  etag: string;
  open(range?: ByteRange): Promise<AsyncIterable<Buffer>>;
}

/** Gives nothing for a key that is not linked. */
export type LinkResolver = (key: string) => Promise<LinkedObject | undefined>;
