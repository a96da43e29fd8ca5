export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  if (!(length > 0 && Number.isFinite(length))) throw new Error('the model gave a vector with no direction');
  return vector.map((value) => value / length);
}

/** Of unit vectors, the cosine. */
export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

export function meanDirection(vectors: Float32Array[]): Float32Array {
  return unit(vectors.reduce((sum, vector) => sum.map((value, index) => value + (vector[index] ?? 0))));
}

export function indexOfLargest(values: Float32Array): number {
  let best = 0;
  let largest = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? -Infinity;
    if (value > largest) {
      best = index;
      largest = value;
    }
  }
  return best;
}

/** The logarithm of the sum of the exponentials. */
export function logTotal(logits: Float32Array): number {
  const largest = logits[indexOfLargest(logits)] ?? -Infinity;
  return largest === -Infinity
    ? largest
    : largest + Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - largest), 0));
}
