import { fillLibrary } from '../support/library.js';
import { commandsUnder } from './support/manual.js';
import { Release, withIngress } from './support/release.js';

const [old, fresh] = [new Release('media'), new Release('media-new')];

it("is backed up, uninstalled, and restored in a new namespace, by the manual's commands", async () => {
  const tenant = await old.tenant();
  await old.apply(withIngress, '--force-conflicts');
  const library = await fillLibrary(tenant);

  const [claim, backUp] = commandsUnder('kubernetes-backups', 'Making backups');
  expect(await old.shell(claim + backUp)).toMatch(/Backed up the database and [1-9]\d* objects/);

  await fresh.prepare();
  const printed = await fresh.shell(
    [
      ...commandsUnder('kubernetes-backups', 'Moving to a new namespace'),
      ...commandsUnder('kubernetes-backups', 'Restoring'),
    ].join(''),
  );
  expect(printed).toMatch(/Restored the database and [1-9]\d* objects/);
  await fresh.settle();
  await library.expectAt(tenant.connection);
  expect((await old.api.list('Pod')).items).toEqual([]);
}, 900_000);
