import { BadInput, cpuCount, ToolFailed } from '#platform';

/** Playlists and lists of files are not among these, as they would make ffmpeg open what they name. */
const containers =
  'mov,matroska,avi,flv,mpegts,mpeg,mpegvideo,asf,ogg,mxf,dv,wav,w64,mp3,flac,aac,aiff,amr,caf,ac3,eac3,wv,ape,au';

export const mediaTypes =
  /^(video\/|audio\/(?!midi|x-(it|xm|s3m|mpegurl|scpls)|mpegurl)|application\/(ogg|mxf|vnd\.ms-asf))/;

/** Before an input it sizes the decoder, and after it the encoders. */
export const threadOptions = (): string[] => ['-threads', String(cpuCount())];

/** Options that confine ffmpeg to one file or URL, and to this process's share of the cores. */
export function inputOptions(input: string): string[] {
  const remote = ['-protocol_whitelist', 'http,https,tcp,tls', '-reconnect', '1', '-rw_timeout', '60000000'];
  const protocols = /^https?:/.test(input) ? remote : ['-protocol_whitelist', 'file'];
  return [...threadOptions(), '-format_whitelist', containers, ...protocols];
}

/** ffmpeg's complaint as the file's fault, without the address, which may be signed. */
export function damaged(error: unknown): unknown {
  // One that was killed, as for memory, may do better next time.
  if (!(error instanceof ToolFailed) || error.wasKilled) return error;
  const cause = error.output
    .trim()
    .split('\n')
    .at(-1)
    ?.replace(/\S*(:\/\/|X-Amz)\S*|\[.*? @ \w+\]/g, '')
    .trim();
  return new BadInput(`The file is damaged or in a form that cannot be played: ${cause ?? ''}`);
}
