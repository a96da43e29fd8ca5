import { messageOf, Unavailable } from '#platform';

/** One encoder for each image-text model that is asked for. There are two only while the model is being changed. */
export class LoadedModels<Encoder extends { close(): Promise<void> }> {
  private readonly encoders = new Map<string, Promise<Encoder>>();

  constructor(private readonly open: (name: string) => Promise<Encoder>) {}

  /** A model that will not load is no file's fault, so jobs wait for it. */
  get(name: string): Promise<Encoder> {
    const encoder =
      this.encoders.get(name) ??
      this.open(name).catch((error: unknown) => {
        this.encoders.delete(name);
        throw new Unavailable(messageOf(error), { retryAfterSeconds: 30 });
      });
    this.encoders.set(name, encoder);
    return encoder;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.encoders.values()].map(async (encoder) => (await encoder).close()));
  }
}
