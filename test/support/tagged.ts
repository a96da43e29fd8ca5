import { execFileSync } from 'node:child_process';
import { exiftoolPath } from 'exiftool-vendored';
import { mediaPath } from './media.js';

const program = await exiftoolPath();

/** The same file with tags, each as ExifTool takes it: `XMP:DateCreated=1974`. */
export const tagged = (bytes: Buffer, ...tags: string[]) =>
  execFileSync('perl', [program, ...tags.map((tag) => `-${tag}`), '-'], { input: bytes, env: { PATH: mediaPath } });
