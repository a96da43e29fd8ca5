import { basename, dirname, extname } from 'node:path';

/** For comparing names: macOS decomposes accents, and cameras and exports differ in case. */
export const folded = (name: string): string => name.normalize().toLowerCase();

export const withoutExtension = (path: string): string => path.slice(0, path.length - extname(path).length);

export const isPhoto = (path: string): boolean =>
  /\.(jpe?g|hei[cf]|png|webp|avif|gif|tiff?|dng|cr[23]|nef|arw|raf|orf|rw2)$/i.test(path);

export const isClip = (path: string): boolean => /\.(mov|mp4|m4v|mp)$/i.test(path);

/** A large Takeout comes in several archives, and files that belong together may be in folders of one name in two of them. */
export const keyOf = (path: string, name = basename(path)): string => folded(`${basename(dirname(path))}/${name}`);
