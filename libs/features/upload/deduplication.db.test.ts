import { hash, randomUUID } from 'node:crypto';
import { sql } from '#platform';
import { openDatabase } from '../../../test/support/database.js';
import { admit } from '../../../test/support/uploads.js';

const context = await openDatabase();
const { database, newCaller, addAsset } = context;
let caller, content, fileHash;
beforeEach(async () => {
  caller = await newCaller();
  content = randomUUID();
  fileHash = hash('sha256', content);
});

const upload = ({ by = caller, ...fields } = {}) => admit(context, by, content, fields);
const storageCharges = () =>
  database.rows(sql`SELECT FROM usage_entry WHERE tenant_id = ${caller.tenant} AND type = 'storage_upload'`);

describe('an upload of known bytes', () => {
  it('makes one asset and one charge, however many arrive at once', async () => {
    const all = await Promise.all(Array.from({ length: 8 }, () => upload()));
    expect(all.map(({ answer }) => answer).sort()).toEqual([...Array(7).fill(200), 201]);
    expect([new Set(all.map(({ id }) => id)).size, (await storageCharges()).length]).toEqual([1, 1]);
  });

  it('keeps the later expiry', async () => {
    const expiry = async (query) => (await upload({ query })).expiresAt;
    expect((await expiry({ ephemeral: 'true' })) / 3.6e6).toBeCloseTo(Date.now() / 3.6e6 + 24, 1);
    for (const year of [2099, 2098])
      expect(await expiry({ expires_at: `${year}-01-01T00:00:00Z` })).toEqual(new Date('2099-01-01Z'));
    expect([await expiry({}), await expiry({ ephemeral: 'true' })]).toEqual([null, null]);
  });

  it.each([
    ['trashed', async () => addAsset(caller, { fileHash, trashedAt: new Date() })],
    ['failed', async () => addAsset(caller, { fileHash, status: 'failed' })],
    ['expired', async () => addAsset(caller, { fileHash, expiresAt: new Date(0) })],
    ["another tenant's", async () => addAsset(await newCaller(), { fileHash })],
  ])('is new where their asset is %s', async (_, make) => {
    const other = await make();
    const { answer, fileId } = await upload();
    expect([answer, fileId === other.fileId]).toEqual([201, false]);
  });

  it.each([
    ['a key', {}, 200],
    ['an agent', { confinedTo: 'ben' }, 201],
  ])(
    'by %s gives another owner an asset on the same file, with its findings and nothing that a person wrote',
    async (_, way, answer) => {
      const written = { title: 'Mine', tags: ['anns'], metadata: { from: 'ann' }, requiresSignature: true };
      const corrected = { corrections: { captureDate: '2001-01-01' }, captureDate: new Date('2001-01-01Z') };
      const anns = await addAsset(
        { ...caller, userId: 'ann' },
        { fileHash, thumbhash: 'found', ...written, ...corrected },
      );
      const bens = await upload({ by: { ...caller, userId: 'ben', ...way }, tags: ['bens'] });
      expect(bens).toMatchObject({ answer, userId: 'ben', fileId: anns.fileId, thumbhash: 'found', tags: ['bens'] });
      expect([bens.title, bens.metadata.from, bens.captureDate, bens.requiresSignature]).toEqual([
        null,
        undefined,
        null,
        false,
      ]);
      expect([(await upload({ by: { ...caller, userId: 'ben' } })).id, await storageCharges()]).toEqual([bens.id, []]);
    },
  );

  it('with `deduplicate: false` is a new asset on the same file, for free', async () => {
    const [first, second] = [await upload({ tags: ['a'] }), await upload({ deduplicate: false, tags: ['b'] })];
    expect([second, (await storageCharges()).length]).toMatchObject([
      { answer: 201, fileId: first.fileId, tags: ['b'] },
      1,
    ]);
  });

  it('is warned of the tags, metadata and config that the existing asset does not have, and of nothing else', async () => {
    const fields = { tags: ['a'], metadata: { x: [1] }, config: { auto_tag: false, adaptive_stream: true } };
    await upload(fields);
    expect((await upload(fields)).warnings).toBeUndefined();
    const config = { auto_tag: true, vectorize: false, content_moderation: true };
    const { warnings } = await upload({ tags: ['a', 'b'], metadata: { x: [1], y: 2 }, config });
    expect(warnings.map((text) => text.split(':')[0]).sort()).toEqual([
      'config.auto_tag',
      'config.vectorize',
      'metadata.y',
      'tags.b',
    ]);
  });

  it('stays blocked for any user, after the blocked asset has gone to the trash', async () => {
    await addAsset(caller, { fileHash, status: 'rejected', trashedAt: new Date() });
    const token = { ...caller, userId: 'ben', confinedTo: 'ben', deduplicatesByUser: true };
    expect([(await upload()).status, (await upload({ by: token })).status]).toEqual(['rejected', 'rejected']);
  });
});
