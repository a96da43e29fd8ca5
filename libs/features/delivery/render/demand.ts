/** The requests for a picture that has no proxies yet. From the second on, it pays to decode it once for all of them. */
export class Demand {
  private count = 0;
  private open = 0;
  private widest = 0;

  /** Counts a request for this width, until the result is disposed of. */
  add(width: number): Disposable {
    // Those that come together, as a `srcset`'s do, show how much detail is needed. One that comes alone may be followed by any.
    const comesAlone = this.count > 0 && this.open === 0;
    this.widest = comesAlone && width > this.widest ? Infinity : Math.max(this.widest, width);
    this.count++;
    this.open++;
    return {
      [Symbol.dispose]: () => {
        this.open--;
      },
    };
  }

  /** The width to decode it to, if it is wanted more than once. */
  sharedWidth(): number | undefined {
    return this.count > 1 ? this.widest : undefined;
  }
}
