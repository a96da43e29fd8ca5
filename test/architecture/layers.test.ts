import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, withFolder } from '#platform';

it('fails for an import from a higher layer, and for two features that import each other though no two files do', () =>
  withFolder(async (root) => {
    for (const path of ['libs', 'scripts', '.dependency-cruiser.cjs', 'tsconfig.json', 'package.json'])
      cpSync(join(packageRoot, path), join(root, path), { recursive: true });
    symlinkSync(join(packageRoot, 'node_modules'), join(root, 'node_modules'));
    writeFileSync(join(root, 'libs/features/events/planted.ts'), "import '#assets';");
    appendFileSync(join(root, 'libs/engines/exif/index.ts'), "import '#events';");

    const program = join(packageRoot, 'node_modules/.bin/depcruise');
    const planted = ['libs/features/events', 'libs/features/assets', 'libs/engines/exif'];
    const { status, stdout } = spawnSync(process.execPath, [program, ...planted], { cwd: root, encoding: 'utf8' });
    expect(status).toBeGreaterThan(0);
    expect(stdout).toMatch(/no-cycles-between-libraries: libs\/features\/(events|assets)/);
    expect(stdout).toMatch(/lower-layers-only: libs\/engines\/exif/);
  }));
