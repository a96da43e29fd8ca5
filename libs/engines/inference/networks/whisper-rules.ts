import type { Graph, LoopBody } from '../onnx/graph.js';

/** Words come before `end`. Languages lie between `start` and `translate`, and times from `firstTime` on. */
export interface WhisperTokens {
  end: number;
  start: number;
  translate: number;
  transcribe: number;
  noSpeech: number;
  firstTime: number;
  count: number;
}

/** The language and the task come before what was said. */
export const preambleLength = 2;

/** The first words begin within a second, which is 50 steps of time. */
const latestFirstTime = 50;

/**
 * Picks the likeliest token that keeps to Whisper's form: a language, the task, and then pieces of text that each lie
 * between two times, which do not run backwards. `zeros` is `[batch, 1]` integers of the outer graph.
 */
export function chooseToken(
  { graph, step, carry }: LoopBody,
  { outer, zeros }: { outer: Graph; zeros: string },
  logits: string,
  { end, start, translate, transcribe, firstTime, count }: WhisperTokens,
): { token: string; logProbability: string } {
  const binary =
    (op: string) =>
    (...operands: (string | number)[]): string =>
      operands
        .map((operand) => (typeof operand === 'number' ? graph.integer(operand) : operand))
        .reduce((a, b) => graph.op(op, [a, b]));
  const and = binary('And');
  const or = binary('Or');
  const less = binary('Less');
  const equal = binary('Equal');
  const not = (x: string): string => graph.op('Not', [x]);
  const without = (scores: string, forbidden: string, least = -1e9): string =>
    graph.op('Where', [forbidden, graph.float(least), scores]);
  // On CUDA, ReduceMax over a batch of vocabularies takes longer than all the layers do.
  const likeliest = (scores: string): string => graph.op('ArgMax', [scores], { axis: 1 });
  const scoreOf = (token: string, scores: string): string => graph.op('GatherElements', [scores, token], { axis: 1 });

  const no = outer.cast(zeros, 'bool');
  const afterTime = carry(no, 'bool');
  const afterTimeBefore = carry(no, 'bool');
  const latest = carry(outer.op('Add', [zeros, outer.integer(firstTime)]), 'int64');
  const id = graph.integers(Array.from({ length: count }, (_, index) => index));
  const isFirst = equal(step, preambleLength);
  const inPreamble = less(step, preambleLength);
  const isTime = less(firstTime - 1, id);

  const textClosed = and(afterTime.value, not(afterTimeBefore.value));
  const earliest = graph.op('Add', [latest.value, graph.cast(not(or(isFirst, textClosed)), 'int64')]);
  const inForm = without(
    logits,
    or(
      and(less(end, id), less(id, earliest)),
      and(afterTime.value, afterTimeBefore.value, isTime),
      and(textClosed, less(id, end)),
      and(isFirst, less(firstTime + latestFirstTime, id)),
    ),
  );
  // A time is due when all times together are likelier than any one word.
  const probabilities = graph.op('Softmax', [inForm]);
  const words = without(probabilities, isTime, 0);
  const times = without(probabilities, not(isTime), 0);
  const timeIsLikelier = less(scoreOf(likeliest(words), words), graph.op('ReduceSum', [times, graph.integers([1])]));
  const spoken = without(inForm, and(or(isFirst, timeIsLikelier), not(isTime)));
  const languageFirst = and(equal(step, 0), less(start, id), less(id, translate));
  const preamble = or(languageFirst, and(equal(step, 1), equal(id, transcribe)));
  const scores = graph.op('Where', [inPreamble, without(logits, not(preamble)), spoken]);
  const token = likeliest(scores);

  afterTime.set(less(firstTime - 1, token));
  afterTimeBefore.set(or(afterTime.value, isFirst));
  latest.set(graph.op('Max', [latest.value, token]));
  return { token, logProbability: scoreOf(token, graph.op('LogSoftmax', [scores])) };
}
