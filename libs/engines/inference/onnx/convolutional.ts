import type { Tensor } from 'onnxruntime-node';
import type { Size } from '#platform';
import { pad, type Fill } from '../raster.js';
import type { Placement } from '../threads/model-thread.js';
import { floats, Session, type Source } from './runtime.js';

export interface Padding {
  canvasFor: (size: Size) => Size;
  /** A network that takes averages over its whole input is misled by `zeros`, and needs `copies` of the input. */
  fill: Fill;
}

/** The outputs are those of the whole canvas, in whose top left corner the input lay. */
interface Result {
  outputs: Record<string, Tensor>;
  first: Float32Array;
  canvas: Size;
}

/**
 * A convolutional network that takes pictures of any size, one at a time.
 *
 * On CUDA a convolution remembers its plan only for the last shape that it saw, and a network's plans take about a second,
 * which is a hundred runs. So there an input is padded to one of a few canvases, and each of those has a session of its own.
 */
export class ConvolutionalNetwork {
  private readonly sessions = new Map<string, Session>();

  private constructor(
    private readonly first: Session,
    private readonly another: () => Promise<Session>,
    private readonly padding?: Padding,
  ) {}

  static async open(source: Source, placement: Placement, padding: Padding): Promise<ConvolutionalNetwork> {
    const open = (): Promise<Session> => Session.open(source, placement);
    return new ConvolutionalNetwork(await open(), open, placement.fewShapes ? padding : undefined);
  }

  /** `input` is `[3, height, width]`. */
  async run(input: Float32Array, size: Size): Promise<Result> {
    const { padding } = this;
    const canvas = padding?.canvasFor(size) ?? size;
    const session = padding ? await this.sessionFor(canvas) : this.first;
    const planes = padding ? pad(input, size, canvas, padding.fill) : input;
    const outputs = await session.run({
      [session.inputNames[0] ?? '']: floats(planes, [1, 3, canvas.height, canvas.width]),
    });
    return { outputs, first: Object.values(outputs)[0]?.data as Float32Array, canvas };
  }

  private async sessionFor({ width, height }: Size): Promise<Session> {
    const key = `${width}x${height}`;
    const session = this.sessions.get(key) ?? (this.sessions.size > 0 ? await this.another() : this.first);
    this.sessions.set(key, session);
    return session;
  }
}
