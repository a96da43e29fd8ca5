import { greatestDifference, referenceFor } from '../../../../test/support/reference.js';
import { spectrogramMaker } from './spectrogram.js';

it.each([80, 128])(
  "gives OpenAI's spectrogram of %i bands, for a rising tone in noise and the silence after it",
  (bands) => {
    const sound = Float32Array.from(
      { length: 48_000 },
      (_, at) => 0.3 * Math.sin(at ** 2 / 32_000) + 0.1 * ((at ** 2 % 1009) / 1009 - 0.5),
    );
    const spectrogram = spectrogramMaker(bands)(sound);
    const rows = Array.from({ length: bands }, (_, band) => [...spectrogram.subarray(band * 3000, band * 3000 + 320)]);
    const kept = rows.flat().filter((_, index) => index % 101 === 0);
    expect(greatestDifference(kept, referenceFor('whisper').spectrograms[bands])).toBeLessThan(0.0002);
  },
);
