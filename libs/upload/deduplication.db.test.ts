import { randomUUID } from 'node:crypto';
import { Assets, StoredFiles } from '#assets';
import { sql } from '#platform';
import { openDatabase } from '../../test/support/database.js';
import { AssetCreator } from './asset-creator.js';
import { uploadFieldsSchema, uploadQuerySchema } from './schemas.js';

const { database, service, newCaller, addAsset } = await openDatabase();
let caller, fileHash;
beforeEach(async () => {
  caller = await newCaller();
  fileHash = randomUUID();
});

/** Admits a received file that has the test's hash, and gives the answer's status with the asset. */
async function upload({ by = caller, query = {}, ...fields } = {}) {
  const file = { fileId: await service(StoredFiles).reserve(by.tenant), fileHash, size: 1000 };
  const submission = { ...uploadFieldsSchema.parse(fields), ...uploadQuerySchema.parse(query) };
  const { status, body } = await database.transaction((tx) =>
    service(AssetCreator).create(tx, by, submission, { via: 'multipart', name: 'a.jpg', file }),
  );
  return { answer: status, ...(await service(Assets).get(by.tenant, body.id)) };
}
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
    ['expired', async () => addAsset(caller, { fileHash, expiresAt: new Date(0) })],
    ["another tenant's", async () => addAsset(await newCaller(), { fileHash })],
  ])('is new where their asset is %s', async (_, make) => {
    const other = await make();
    const { answer, fileId } = await upload();
    expect([answer, fileId === other.fileId]).toEqual([201, false]);
  });

  it("gives an end user's token an asset of its own on the same file, with nothing that the other user wrote", async () => {
    const anns = await upload({ by: { ...caller, userId: 'ann' }, tags: ['anns'], metadata: { from: 'ann' } });
    const bens = await upload({ by: { ...caller, userId: 'ben', confinedTo: 'ben' } });
    expect(bens).toMatchObject({ answer: 201, userId: 'ben', fileId: anns.fileId, tags: [] });
    expect([bens.metadata.from, (await storageCharges()).length]).toEqual([undefined, 1]);
  });
});
