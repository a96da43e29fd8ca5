export const sampleRate = 16_000;
export const windowSeconds = 30;

const span = 400;
const hop = 160;
const bins = span / 2 + 1;
const frames = (windowSeconds * sampleRate) / hop;

/** Slaney's scale: even up to 1 kHz, and logarithmic above. */
const logStep = Math.log(6.4) / 27;
const hertzOf = (mel: number): number => (mel < 15 ? (200 * mel) / 3 : 1000 * Math.exp((mel - 15) * logStep));

/** Makes Whisper's input, `[bands, 3000]`, from up to 30 s of samples. */
export function spectrogramMaker(bands: number): (samples: Float32Array) => Float32Array {
  const edges = Array.from({ length: bands + 2 }, (_, index) =>
    hertzOf(((15 + Math.log(8) / logStep) * index) / (bands + 1)),
  );
  const filters = Array.from({ length: bands }, (_, band) => {
    const [low = 0, peak = 0, high = 0] = edges.slice(band);
    const weightAt = (hertz: number): number =>
      (Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak)) * 2) / (high - low);
    return Array.from({ length: bins }, (_, bin) => ({ bin, weight: weightAt((bin * sampleRate) / span) })).filter(
      ({ weight }) => weight > 0,
    );
  });
  const [cosines, sines] = [Math.cos, Math.sin].map((wave) =>
    Float32Array.from({ length: bins * bins }, (_, index) =>
      wave((2 * Math.PI * Math.floor(index / bins) * (index % bins)) / span),
    ),
  ) as [Float32Array, Float32Array];

  return (samples) => {
    const output = new Float32Array(bands * frames).fill(-10);
    const even = new Float32Array(bins);
    const odd = new Float32Array(bins);
    const power = new Float32Array(bins);
    for (let frame = 0; frame < frames && frame * hop - span / 2 < samples.length; frame++) {
      // The window is symmetric about its middle, so the two halves fold into one, at half the work.
      for (let offset = 0; offset < bins; offset++) {
        const hann = (offset === 0 ? 0.25 : 0.5) * (1 + Math.cos((2 * Math.PI * offset) / span));
        const later = samples[frame * hop + offset] ?? 0;
        const earlier = samples[Math.abs(frame * hop - offset)] ?? 0;
        even[offset] = hann * (later + earlier);
        odd[offset] = hann * (later - earlier);
      }
      for (let bin = 0, at = 0; bin < bins; bin++) {
        let real = 0;
        let imaginary = 0;
        for (let offset = 0; offset < bins; offset++, at++) {
          real += (even[offset] ?? 0) * (cosines[at] ?? 0);
          imaginary += (odd[offset] ?? 0) * (sines[at] ?? 0);
        }
        power[bin] = real * real + imaginary * imaginary;
      }
      for (const [band, filter] of filters.entries()) {
        const energy = filter.reduce((sum, { bin, weight }) => sum + weight * (power[bin] ?? 0), 0);
        output[band * frames + frame] = Math.log10(Math.max(1e-10, energy));
      }
    }
    const floor = output.reduce((a, b) => Math.max(a, b)) - 8;
    return output.map((level) => (Math.max(level, floor) + 4) / 4);
  };
}
