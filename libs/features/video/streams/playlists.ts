import { codeOf, NotFound, type ObjectStore } from '#platform';

export const playlistType = 'application/vnd.apple.mpegurl';
export const masterName = 'playlist.m3u8';
export const subtitleNames = { playlist: 'subtitles.m3u8', cues: 'subtitles.vtt' };

export const noStreamFile = (): NotFound => new NotFound('The stream has no such file');

export interface Stream {
  /** Of its objects. */
  folder: string;
  seconds: number;
  /** Where there is a transcript. */
  subtitles?: { language?: string };
  /** The address by which a playlist names another file of the stream. */
  linkTo: (file: string) => string;
}

/** One of a stream's playlists. The stored ones name bare files, and know nothing of subtitles, which may come later. */
export async function readPlaylist(objects: ObjectStore, stream: Stream, file: string): Promise<string> {
  const { folder, seconds, subtitles, linkTo } = stream;
  if (file === subtitleNames.playlist) {
    const head = `#EXTM3U\n#EXT-X-VERSION:3\n#EXT-X-TARGETDURATION:${Math.max(1, Math.ceil(seconds))}\n#EXT-X-PLAYLIST-TYPE:VOD`;
    return `${head}\n#EXTINF:${seconds.toFixed(3)},\n${linkTo(subtitleNames.cues)}\n#EXT-X-ENDLIST\n`;
  }
  if (!/^(playlist|rung\d)\.m3u8$/.test(file)) throw noStreamFile();
  const stored = await objects
    .read(folder + file)
    .catch((error: unknown) => Promise.reject(codeOf(error) === 'NoSuchKey' ? noStreamFile() : (error as Error)));
  // ffmpeg rounds the duration of a very short video to 0, which players refuse.
  const playable = stored.toString().replace('TARGETDURATION:0', 'TARGETDURATION:1');
  const playlist = playable.replace(/^rung.*$/gm, linkTo);
  if (!subtitles) return playlist;
  const language = subtitles.language ? `LANGUAGE="${subtitles.language}",` : '';
  const track = `#EXT-X-MEDIA:TYPE=SUBTITLES,GROUP-ID="subtitles",NAME="Transcript",${language}AUTOSELECT=YES,URI="${linkTo(subtitleNames.playlist)}"\n`;
  return playlist
    .replace(/^#EXT-X-STREAM-INF.*$/gm, '$&,SUBTITLES="subtitles"')
    .replace('#EXT-X-STREAM-INF', (first) => track + first);
}
