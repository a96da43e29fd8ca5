import { fc } from '../../../../test/support/properties.js';
import { advance, nextStep } from './advance.js';
import { outdatedStages } from './outdated.js';
import { pipeline, stageNames, withDependents } from './steps.js';

const fresh = () => Object.fromEntries(stageNames.map((name) => [name, { status: 'pending', run: 1, payer: 'ann' }]));
const queuesOf = (stages) => [...new Set(Object.values(stages).flatMap(({ queue }) => queue ?? []))];
const gates = pipeline.filter(({ gate }) => gate).map(({ stage }) => stage);

it('runs each stage at most once, after its forerunners, and always ends', () => {
  const turns = fc.array(
    fc.record({ pick: fc.nat(), status: fc.constantFrom('done', 'done', 'done', 'failed', 'skipped') }),
    {
      minLength: pipeline.length + 1,
    },
  );
  fc.assert(
    fc.property(fc.boolean(), fc.boolean(), turns, (flag, isPicture, outcomes) => {
      const config = new Proxy({}, { get: () => flag });
      const asset = { config, picture: isPicture ? {} : null, mimeType: 'image/png', source: flag && {}, ai: {} };
      const ran = new Set();
      let progress = advance(pipeline, asset, fresh());
      const statusOf = (name) => progress.stages[name].status;
      for (const { pick, status } of outcomes) {
        const queues = queuesOf(progress.stages);
        expect(progress.status === 'active').toBe(queues.length > 0);
        if (queues.length === 0) break;
        const queue = queues[pick % queues.length];
        const { stage, gate, needs, reads = [], after = [] } = nextStep(pipeline, progress.stages, queue);
        expect(ran.has(stage)).toBe(false);
        expect([...reads, ...after].map(statusOf)).not.toContain('pending');
        if (needs) expect(statusOf(needs)).toBe('done');
        expect(progress.gatesPassed).toBe(!gate);
        expect(gates.map(statusOf)).not.toContain('failed');
        ran.add(stage);
        progress = advance(pipeline, asset, { ...progress.stages, [stage]: { status, reason: 'because' } }, queue);
      }
      const gateFailed = gates.map(statusOf).includes('failed');
      expect([progress.status, progress.gatesPassed]).toEqual(gateFailed ? ['failed', false] : ['completed', true]);
      for (const { status, reason } of Object.values(progress.stages))
        expect(status === 'done' || Boolean(reason)).toBe(true);
    }),
  );
});

it('takes a default photo through at most five jobs, in whatever order the pools come to it', () => {
  const on = {
    antivirus_scan: true,
    location_lookup: true,
    quality_metrics: true,
    vectorize: true,
    auto_tag: true,
    auto_summarize: true,
  };
  const photo = {
    config: on,
    picture: {},
    mimeType: 'image/jpeg',
    location: {},
    pages: ['a sign '.repeat(20)],
    ai: {},
  };
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: pipeline.length }), (picks) => {
      let { stages } = advance(pipeline, photo, fresh());
      let [jobs, turn] = [1, 0];
      for (let queues; (queues = queuesOf(stages)).length > 0;) {
        const queue = queues[picks[turn++] % queues.length];
        const done = { [nextStep(pipeline, stages, queue).stage]: { status: 'done' } };
        ({ stages } = advance(pipeline, photo, { ...stages, ...done }, queue));
        jobs += queuesOf(stages).filter((next) => !queues.includes(next)).length;
      }
      expect([jobs, Object.values(stages).filter(({ status }) => status === 'done').length]).toEqual([5, 15]);
    }),
  );
});

it('runs again what uses a result, and not what merely comes after it', () => {
  expect(withDependents(['embed'])).toEqual(['embed', 'index', 'labels', 'summarize']);
  expect(withDependents(['transcribe'])).toEqual(['transcribe', 'summarize', 'passages', 'index_passages']);
  expect(withDependents(['faces'])).toEqual(['faces', 'people', 'expressions']);
});

it("finds the results of another model or version, and those that lacked one, but not a file's own failures", () => {
  const stages = {
    ocr: { status: 'done', model: 'old/reader', version: 1 },
    summarize: { status: 'done', model: 'our/captioner', version: 2 },
    labels: { status: 'done', model: null, version: 1 },
    faces: { status: 'skipped', version: 0 },
    transcribe: { status: 'skipped', version: null },
    text: { status: 'failed' },
  };
  expect(outdatedStages(stages, { ocrModel: 'new/reader', captionModel: 'our/captioner' })).toEqual([
    'labels',
    'faces',
    'ocr',
  ]);
});
