import type { Sharp } from 'sharp';
import type { Pixels } from './picture.js';
import { fromPixels, toPixels } from './pixels.js';

export const transparent = '#00000000';

/**
 * A picture in the making. Within one pipeline sharp applies operations in an order of its own, so each step starts
 * from the finished pixels of the one before. A render of one step never holds its pixels at all.
 */
export class Canvas {
  constructor(
    private image: Sharp,
    private readonly deadline: number,
    private pending = true,
  ) {}

  /** Adds to the current pipeline: for an operation that sharp runs after those that are already in it. */
  chain(operation: (image: Sharp) => Sharp): void {
    this.image = operation(this.image);
    this.pending = true;
  }

  async step(operation: (image: Sharp) => Sharp): Promise<void> {
    if (this.pending) this.image = fromPixels(await this.pixels());
    this.chain(operation);
  }

  pixels(): Promise<Pixels> {
    return toPixels(this.finish());
  }

  finish(): Sharp {
    const seconds = Math.ceil((this.deadline - Date.now()) / 1000);
    if (seconds <= 0) throw new Error('timeout');
    return this.image.timeout({ seconds });
  }
}
