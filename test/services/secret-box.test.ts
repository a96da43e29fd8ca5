import { loadSettings, ObjectStore, SecretBox, settingsSchema } from '#platform';
import { useServices } from '../support/services.js';

const services = useServices();
const secret = { accessKey: 'access', secretKey: 'the secret of a bucket' };
const [ours, another] = ['a', 'b'].map((letter) => letter.repeat(32));

async function boxWith(SAFELIGHT_ENCRYPTION_KEY = undefined) {
  const settings = loadSettings(settingsSchema, { ...services.settings, SAFELIGHT_ENCRYPTION_KEY });
  const store = new ObjectStore(settings);
  await store.ensureBucket();
  return new SecretBox(settings, store);
}

it('opens in another process what was sealed before SAFELIGHT_ENCRYPTION_KEY was set', async () => {
  const sealed = await (await boxWith()).seal(secret);
  expect(await (await boxWith()).open(sealed)).toEqual(secret);
  expect(await (await boxWith(ours)).open(sealed)).toEqual(secret);
});

it('needs the same SAFELIGHT_ENCRYPTION_KEY, beside the store, for what was sealed with one', async () => {
  const sealed = await (await boxWith(ours)).seal(secret);
  expect(await (await boxWith(ours)).open(sealed)).toEqual(secret);
  for (const key of [another, undefined])
    await expect((await boxWith(key)).open(sealed)).rejects.toThrow('Set SAFELIGHT_ENCRYPTION_KEY as it was');
});
