import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cpuCount, runTool, withFolder, type ToolLimits } from '#platform';
import { toneMapping } from './filters.js';
import { damaged } from './input.js';
import type { HdrTransfer } from './tone-map.js';

function convert(path: string, demuxer: string, options: string[], limits: ToolLimits): Promise<Buffer> {
  return withFolder(async (folder) => {
    const input = ['-nostdin', '-v', 'error', '-protocol_whitelist', 'file', '-f', demuxer, '-i', path];
    const output = join(folder, 'converted');
    await runTool('ffmpeg', [...input, '-filter_threads', String(cpuCount()), ...options, output], {
      ...limits,
      writesTo: folder,
    }).catch(damaged);
    return readFile(output);
  });
}

/** A PNG of an HDR signal as one in sRGB, with the colours that a frame of a video would get. */
export function toneMapStill(path: string, transfer: HdrTransfer, alpha: boolean, limits: ToolLimits): Promise<Buffer> {
  const filters = ['-vf', toneMapping(transfer), '-pix_fmt', alpha ? 'rgba' : 'rgb24'];
  return convert(path, 'png_pipe', [...filters, '-c:v', 'png', '-compression_level', '0', '-f', 'image2pipe'], limits);
}

export function apngToWebp(path: string, frames: number, limits: ToolLimits): Promise<Buffer> {
  const encoder = [
    '-c:v',
    'libwebp_anim',
    '-lossless',
    '1',
    '-compression_level',
    '0',
    '-pix_fmt',
    'bgra',
    '-loop',
    '0',
  ];
  const args = ['-frames:v', String(frames), '-fps_mode', 'passthrough', ...encoder, '-f', 'webp'];
  return convert(path, 'apng', args, limits);
}
