import { extension, lookup } from 'mime-types';
import { entryOf } from '../values.js';

const ownNames: Record<string, string> = {
  'image/jpeg': 'jpg',
  'image/tiff': 'tiff',
  'image/x-icon': 'ico',
  'image/heif': 'heic',
  'video/quicktime': 'mov',
  'video/matroska': 'mkv',
  'video/vnd.avi': 'avi',
  'video/mpeg': 'mpg',
  'audio/mpeg': 'mp3',
  'audio/mp4': 'm4a',
  'audio/ogg': 'ogg',
  'audio/flac': 'flac',
  'audio/aac': 'aac',
};
const synonyms: Record<string, string> = { jpeg: 'jpg', jpe: 'jpg', tif: 'tiff', heif: 'heic', mpeg: 'mpg' };

/** What Cloudinary calls a file's format. */
export const formatOfType = (mimeType: string): string | undefined =>
  entryOf(ownNames, mimeType) ?? (extension(mimeType) || undefined);

export const formatNamed = (name: string): string => entryOf(synonyms, name.toLowerCase()) ?? name.toLowerCase();

/** Whether the end of a name is a format, and not a part of a public id such as `v1.2` or `j.smith`. */
export const isFormat = (name: string): boolean =>
  /^(image|video|audio)\/|mpegurl|dash\+xml|pdf|postscript|vtt|subrip/i.test(lookup(name) || '') ||
  /^(mp4|json)$/i.test(name);
