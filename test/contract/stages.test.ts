import { randomUUID } from 'node:crypto';
import { sql } from '#platform';
import { refusal } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { lighthouse } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let name, tenant, asset;
beforeEach(async () => {
  tenant = await stack.tenant('organization', (name = randomUUID()));
  asset = await tenant.upload(await lighthouse());
});

const rows = () =>
  stack.query(sql`SELECT stage, run, model FROM asset_stage WHERE asset_id = ${asset.id} ORDER BY stage`);
const stagesOfRun = async (number) => (await rows()).filter(({ run }) => run === number).map(({ stage }) => stage);
const analyze = (body) => tenant.post(`/v1/assets/${asset.id}/analyze`, body);

describe('analyze with stages', () => {
  it('runs those and what uses them, for one charge, and leaves the other results', async () => {
    expect((await analyze({ stages: ['labels'] })).status).toBeLessThan(300);
    const after = await tenant.settled(asset.id);
    expect(await stagesOfRun(2)).toEqual(['labels', 'summarize']);
    expect(after.ai.labels.map(({ name }) => name)).toContain('lighthouse');
    expect([after.ai.quality, after.stages.ocr, after.stages.embed]).toEqual([
      asset.ai.quality,
      asset.stages.ocr,
      asset.stages.embed,
    ]);
    expect((await stack.charges(tenant)).ai_analysis).toBe(2);
  });

  it('charges nothing where no model runs, and refuses a name that is no stage', async () => {
    await analyze({ stages: ['exif', 'quality'] });
    await tenant.settled(asset.id);
    expect(await stagesOfRun(2)).toEqual(['exif', 'locate', 'quality']);
    expect((await stack.charges(tenant)).ai_analysis).toBe(1);
    expect(await analyze({ stages: ['lables'] })).toMatchObject(refusal(400, /stages.*labels/));
  });
});

it("reprocesses an older model's results, and nothing else, free of charge", async () => {
  await analyze({ stages: ['labels'] });
  const { ai } = await tenant.settled(asset.id);
  const [charges, made] = [await stack.charges(tenant), await rows()];
  const reprocess = async () => {
    expect((await stack.admin('reprocess', '--org', name)).code).toBe(0);
    await stack.idle(tenant);
  };
  await reprocess();
  expect(await rows()).toEqual(made);

  await stack.query(
    sql`UPDATE asset_stage SET model = 'older/model' WHERE asset_id = ${asset.id} AND stage = 'labels'`,
  );
  await stack.query(sql`UPDATE asset SET ai = ai || '{"labels": []}' WHERE id = ${asset.id}`);
  await reprocess();
  await eventually(
    async () => expect((await tenant.get(`/v1/assets/${asset.id}`)).body).toMatchObject({ status: 'completed', ai }),
    10,
  );
  expect(await stagesOfRun(3)).toEqual(['labels', 'summarize']);
  expect((await rows()).map(({ model }) => model)).toEqual(made.map(({ model }) => model));
  expect(await stack.charges(tenant)).toEqual(charges);
});
