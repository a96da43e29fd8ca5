import { crc32, inflateRawSync } from 'node:zlib';
import { zipSync, type Zippable } from 'fflate';

export const maxSalvageBytes = 50 * 1024 ** 2;
const maxEntries = 5000;
const signature = 'PK\x03\x04';

/**
 * A ZIP file made anew from the entries that can still be read. LibreOffice repairs a damaged package only when a
 * person agrees to it, and the damage is often in a part that does not matter, such as the thumbnail.
 */
export function salvageZip(bytes: Buffer): Uint8Array | undefined {
  if (bytes.indexOf(signature, 0, 'latin1') !== 0) return undefined;
  const entries: Zippable = {};
  let room = maxSalvageBytes;
  let at = 0;
  for (let count = 0; at >= 0 && at + 30 < bytes.length && count < maxEntries; count++) {
    const nameEnd = at + 30 + bytes.readUInt16LE(at + 26);
    const rest = bytes.subarray(nameEnd + bytes.readUInt16LE(at + 28));
    try {
      const stored = bytes.readUInt16LE(at + 8) === 0;
      const data = stored
        ? rest.subarray(0, bytes.readUInt32LE(at + 18))
        : inflateRawSync(rest, { maxOutputLength: room });
      room -= data.length;
      if (room <= 0) return undefined;
      if (!stored || crc32(data) === bytes.readUInt32LE(at + 14))
        entries[bytes.toString('utf8', at + 30, nameEnd)] ??= data;
    } catch {
      // This entry is lost. So that many such cannot take long, each uses up some of the room.
      room -= maxSalvageBytes / 10;
      if (room <= 0) return undefined;
    }
    at = bytes.indexOf(signature, at + 4, 'latin1');
  }
  return Object.keys(entries).length > 1 ? zipSync(entries, { level: 0 }) : undefined;
}
