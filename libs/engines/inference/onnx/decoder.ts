import type { Graph, LoopBody } from './graph.js';
import { Transformer, type TransformerShape } from './transformer.js';

export interface DecoderShape extends TransformerShape {
  keyHeads: number;
}

/**
 * One step of a decoder, inside the loop that generates a batch of sequences. The whole loop is one run of the model,
 * so the keys and values that it caches never leave the device.
 */
export class Decoder extends Transformer {
  private readonly batch: string;
  private readonly emptyCache: string;
  private readonly lastPositions: string;
  private longest?: string;

  /** `promptLengths` is `[batch]` integers of the outer graph. Shorter prompts are padded on the right. */
  constructor(
    outer: Graph,
    private readonly body: LoopBody,
    override readonly shape: DecoderShape,
    promptLengths: string,
  ) {
    super(body.graph, shape);
    const { graph } = body;
    // A shape that came from outside the loop would be copied back from a GPU at each use.
    this.batch = graph.op('Shape', [promptLengths]);
    const perSequence = outer.integers([shape.keyHeads, 0, shape.width / shape.heads]);
    const emptyShape = outer.op('Concat', [outer.op('Shape', [promptLengths]), perSequence], { axis: 0 });
    const empty = outer.op('ConstantOfShape', [emptyShape]);
    this.emptyCache = new Transformer(outer, shape).narrow(empty);
    this.lastPositions = graph.cast(graph.op('Sub', [this.add(promptLengths, body.step), graph.integer(1)]), 'int32');
  }

  /** Rows as `[batch, tokens, width]`. */
  bySequence(x: string, width = this.shape.width): string {
    const { graph } = this;
    return graph.op('Reshape', [x, graph.op('Concat', [this.batch, graph.integers([-1, width])], { axis: 0 })]);
  }

  /** Causal attention over the new tokens and the cached ones. `rotary` is the cosines and sines of the positions. */
  selfAttention(x: string, name: string, rotary: string[] = []): string {
    const { width, heads, keyHeads, precision } = this.shape;
    const caches = [0, 1].map(() => this.body.carry(this.emptyCache, precision === 'fp16' ? 'float16' : 'float32'));
    const parts = this.project(x, name).map((part, index) =>
      this.bySequence(part, index === 0 ? width : (width / heads) * keyHeads),
    );
    this.longest ??= this.tokensIn(caches[0]?.value ?? '', parts[0] ?? '');
    const operands = [...parts, ...caches.map(({ value }) => value), this.lastPositions, this.longest, ...rotary];
    const attributes = { num_heads: heads, kv_num_heads: keyHeads, do_rotary: Number(rotary.length > 0) };
    const attended = this.graph.op('ms.GroupQueryAttention', operands, attributes, 3);
    for (const [index, cache] of caches.entries()) cache.set(`${attended}.${index + 1}`);
    return this.widen(this.rows(attended));
  }

  /** It is worked out from shapes, and so on the CPU: attention reads a number that was copied from a GPU as 0. */
  private tokensIn(cache: string, queries: string): string {
    const { graph } = this;
    const lengthOf = (x: string, axis: number): string => graph.op('Shape', [x], { start: axis, end: axis + 1 });
    return graph.cast(this.add(lengthOf(cache, 2), lengthOf(queries, 1)), 'int32');
  }
}
