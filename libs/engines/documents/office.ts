import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BadInput, FairQueue, Missing, runTool, ToolFailed, withFolder, type ToolLimits } from '#platform';
import { maxSalvageBytes, salvageZip } from './salvage.js';
import { officeTypes } from './types.js';

/** A document may name other files and addresses, and hold macros. None of them is followed or run. */
const options = [
  ['Common/Security/Scripting', 'BlockUntrustedRefererLinks', true],
  ['Common/Security/Scripting', 'DisableMacrosExecution', true],
  ['Common/Security/Scripting', 'DisableActiveContent', true],
  ['Writer/Content/Update', 'Link', 0],
  ['Calc/Content/Update', 'Link', 1],
] as const;

const items = options.map(
  ([path, name, value]) =>
    `<item oor:path="/org.openoffice.Office.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`,
);
const profile = `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${items.join('')}</oor:items>`;

/** LibreOffice takes hundreds of megabytes. */
const turns = new FairQueue({ resource: 'LibreOffice', capacity: 2, spare: 2 });

/** Lends the PDF of an office file. Each conversion has a profile of its own, so none sees what another left. */
export function withOfficePdf<Result>(
  path: string,
  { mimeType, program, ...limits }: ToolLimits & { mimeType: string; program: string },
  use: (pdf: string) => Promise<Result>,
): Promise<Result> {
  return withFolder(async (folder) => {
    const input = join(folder, `document.${officeTypes.get(mimeType) ?? 'txt'}`);
    await mkdir(join(folder, 'profile/user'), { recursive: true });
    await Promise.all([
      copyFile(path, input),
      writeFile(join(folder, 'profile/user/registrymodifications.xcu'), profile),
    ]);
    const args = [
      `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`,
      '--headless',
      '--norestore',
      '--convert-to',
      'pdf',
      '--outdir',
      folder,
      input,
    ];
    const convert = (): Promise<unknown> =>
      turns.run(() => runTool(program, args, { ...limits, writesTo: folder, env: { HOME: folder, TMPDIR: folder } }));
    await convert().catch((error: unknown) => {
      // At its limit on memory it may crash without a word. Another try can still succeed.
      if (error instanceof ToolFailed)
        throw new Error('LibreOffice crashed on this file, perhaps at its limit on memory', { cause: error });
      if (!(error instanceof Missing)) throw error;
      throw new Missing(
        'LibreOffice is not installed. Install it, or set SAFELIGHT_LIBREOFFICE to its soffice program',
      );
    });
    const pdf = join(folder, 'document.pdf');
    const salvaged = !existsSync(pdf) && (await stat(path)).size <= maxSalvageBytes && salvageZip(await readFile(path));
    if (salvaged) await writeFile(input, salvaged).then(convert);
    if (!existsSync(pdf)) throw new BadInput('LibreOffice cannot open this file: it is damaged, or needs a password');
    return use(pdf);
  });
}
