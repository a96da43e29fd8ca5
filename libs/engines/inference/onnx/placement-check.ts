import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

interface ProfileEvent {
  args?: { op_name?: string; provider?: string };
}

/** ONNX Runtime rightly leaves arithmetic on shapes to the CPU. These it must not. */
const heavy = /Conv|Gemm|MatMul|Attention|LayerNorm|Softmax|Gelu/;

/** The heavy operators that ran on the CPU, by the profile that a session has written into a folder. */
export async function heavyOperatorsOnCpu(folder: string): Promise<string[]> {
  const [name = ''] = await readdir(folder);
  const events = JSON.parse(await readFile(join(folder, name), 'utf8')) as ProfileEvent[];
  const onCpu = events.flatMap(({ args }) => (args?.provider === 'CPUExecutionProvider' ? (args.op_name ?? []) : []));
  return [...new Set(onCpu)].filter((operator) => heavy.test(operator)).sort();
}
