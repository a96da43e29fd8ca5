import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { withFolder } from '#platform';
import { fc } from '../../../test/support/properties.js';
import { Graph } from './onnx/graph.js';
import { heavyOperatorsOnCpu } from './onnx/placement-check.js';
import { quantize } from './onnx/quantize.js';
import { Transformer } from './onnx/transformer.js';
import { precisionFor } from './precision.js';

it('chooses int8 only on a CPU that has the instructions, unless it is told to', () => {
  expect([
    precisionFor({ device: 'cpu' }, true),
    precisionFor({ device: 'cpu' }, false),
    precisionFor({ device: 'cuda' }, true),
    precisionFor({ device: 'cpu', inferencePrecision: 'fp32' }, true),
  ]).toEqual(['int8', 'fp32', 'fp16', 'fp32']);
});

it('leaves a model that is too large to quantize in its own file', () => {
  const weights = new Map([['weight', { type: 'bfloat16', path: 'model.safetensors', shape: [5e4, 5e4], offset: 8 }]]);
  const net = new Transformer(new Graph(weights), { precision: 'int8' });
  const model = net.graph.encode({ y: net.linear(net.graph.input('x', 'float32'), '') });
  expect(Buffer.from(model).toString('latin1')).toMatch(/Gemm.*model\.safetensors/s);
});

it('rounds each weight to within half a step', () => {
  const weights = fc.float32Array({ min: -100, max: 100, noNaN: true, minLength: 32, maxLength: 32 });
  fc.assert(
    fc.property(weights, fc.constantFrom(63, 127), fc.constantFrom(0, 128), (values, levels, zero) => {
      const { bytes, scales } = quantize(values, { blockSize: 16, levels, zero });
      const integers = zero ? Array.from(bytes, (byte) => byte - zero) : new Int8Array(bytes.buffer);
      for (const [at, value] of values.entries())
        expect(Math.abs(integers[at] - value / scales[at >> 4])).toBeLessThan(0.501);
    }),
  );
});

it("finds, in the runtime's profile, the heavy operators that ran on the CPU", () =>
  withFolder(async (folder) => {
    const graph = new Graph(new Map());
    const x = graph.input('x', 'float32');
    const model = graph.encode({ product: graph.op('MatMul', [x, x]), shape: graph.op('Shape', [x]) });
    // The runtime does not take the typed arrays of Jest's realm.
    const script = `const { InferenceSession, Tensor } = require('onnxruntime-node');
      InferenceSession.create(fs.readFileSync(0), { enableProfiling: true, profileFilePrefix: process.argv[1] })
        .then((session) => session.run({ x: new Tensor('float32', [2], [1, 1]) }).then(() => session.endProfiling()))`;
    execFileSync(process.execPath, ['-e', script, join(folder, 'run')], { input: model });
    expect(readdirSync(folder)).toHaveLength(1);
    expect(await heavyOperatorsOnCpu(folder)).toEqual(['MatMul']);
  }));
