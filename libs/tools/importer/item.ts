export interface LocalFile {
  path: string;
  size: number;
  modified: number;
}

/** An XMP file, or the XMP that stands for what an export's own file says. */
export interface Sidecar {
  file: LocalFile;
  xmp?: string;
  /** It is from Google's or Apple's library, in which a picture and a video of one name are a Live Photo. */
  isExported?: boolean;
}

/** A file to import, with what the files around it say of it. */
export interface Item extends LocalFile {
  sidecar?: Sidecar;
  albums: string[];
  /** Its owner had hidden it, or put it in the trash. */
  state?: 'hidden' | 'trashed';
  /** The photo that it is an edited copy of, or the video of. */
  original?: { item: Item; relationship: 'EDITED_FROM' | 'LIVE_PHOTO_OF' };
}
