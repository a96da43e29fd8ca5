import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withFolder } from '#platform';
import { readTensor, readTensorTable } from './safetensors.js';

it.each([
  ['F32', '0000803f000020c00000203e'],
  ['F16', '003c00c10031'],
  ['BF16', '803f20c0203e'],
])('reads weights that were published as %s', (dtype, hex) =>
  withFolder(async (folder) => {
    const data = Buffer.from(hex, 'hex');
    const table = { __metadata__: { format: 'pt' }, weight: { dtype, shape: [3], data_offsets: [0, data.length] } };
    const header = Buffer.from(JSON.stringify(table));
    const length = Buffer.alloc(8);
    length.writeUInt32LE(header.length);
    const path = join(folder, 'model.safetensors');
    writeFileSync(path, Buffer.concat([length, header, data]));

    const weights = await readTensorTable(path);
    expect([...weights.keys()]).toEqual(['weight']);
    expect([...readTensor(weights.get('weight'))]).toEqual([1, -2.5, 0.15625]);
  }),
);
