/** sRGB's red, green and blue, as every ICC profile of it gives them. */
const primaries = { rXYZ: [0.436, 0.2225, 0.0139], gXYZ: [0.3851, 0.7169, 0.0971], bXYZ: [0.1431, 0.0606, 0.7141] };

/** Whether an ICC profile only says "sRGB", as those of most cameras and phones do. */
export function isSrgb(profile: Buffer): boolean {
  try {
    const entries = Array.from({ length: Math.min(profile.readUInt32BE(128), 100) }, (_, index) => 132 + index * 12);
    const tags = new Map(
      entries.map((at) => [profile.toString('latin1', at, at + 4), profile.subarray(profile.readUInt32BE(at + 4))]),
    );
    const near = (tag: string, xyz: number[]): boolean =>
      xyz.every((value, index) => Math.abs((tags.get(tag)?.readInt32BE(8 + index * 4) ?? NaN) / 65536 - value) < 0.003);
    const hasPrimaries = Object.entries(primaries).every(([tag, xyz]) => near(tag, xyz));
    return !tags.has('A2B0') && hasPrimaries && ['rTRC', 'gTRC', 'bTRC'].every((tag) => isSrgbCurve(tags.get(tag)));
  } catch {
    // A damaged profile is left to the colour engine.
    return false;
  }
}

function isSrgbCurve(curve: Buffer | undefined): boolean {
  if (curve?.toString('latin1', 0, 4) === 'para')
    return curve.readUInt16BE(8) >= 3 && Math.abs(curve.readInt32BE(12) / 65536 - 2.4) < 0.01;
  const points = curve?.readUInt32BE(8) ?? 0;
  if (!curve || points < 16) return false;
  return [0.1, 0.5].every((fraction) => {
    const index = Math.round(fraction * (points - 1));
    return (
      Math.abs(curve.readUInt16BE(12 + index * 2) / 65535 - ((index / (points - 1) + 0.055) / 1.055) ** 2.4) < 0.002
    );
  });
}
