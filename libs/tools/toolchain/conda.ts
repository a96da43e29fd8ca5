import { join } from 'node:path';
import { cacheFolder } from '#platform/folders';
import type { Installation } from './installation.js';
import { findProgram } from './programs.js';

const rattlerRelease = '0.30.0';

/** Needs only Python's standard library, as Debian and Ubuntu ship Python without pip. */
const script = String.raw`
import asyncio, hashlib, io, os, pathlib, platform, re, shutil, sys, urllib.parse, urllib.request, zipfile

if sys.version_info < (3, 10):
    sys.exit("Safelight needs Python 3.10 or later, and python3 is " + platform.python_version())
release, downloads, prefix, data, *specs = sys.argv[1:]
library = pathlib.Path(downloads, "rattler-" + release)

def download_rattler():
    index = (os.environ.get("PIP_INDEX_URL") or "https://pypi.org/simple").rstrip("/") + "/py-rattler/"
    system = "macosx" if sys.platform == "darwin" else "manylinux"
    wheel = rf'href="([^"#]*py_rattler-{re.escape(release)}-[^"#]*{system}[^"#]*_{platform.machine()}\.whl)#sha256=(\w+)'
    with urllib.request.urlopen(index, timeout=60) as page:
        found = re.search(wheel, page.read().decode())
    if not found:
        sys.exit(f"The package index has no py-rattler {release} for {system} on {platform.machine()}")
    with urllib.request.urlopen(urllib.parse.urljoin(page.url, found[1]), timeout=300) as response:
        archive = response.read()
    if hashlib.sha256(archive).hexdigest() != found[2]:
        sys.exit("The download of py-rattler is damaged")
    partial = f"{library}.partial"
    shutil.rmtree(partial, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(partial)
    os.rename(partial, library)

if not library.exists():
    download_rattler()
sys.path.insert(0, str(library))
from rattler import Gateway, MatchSpec, VirtualPackage, install, solve
from rattler.install import InstallerReporter

class Progress(InstallerReporter):
    linked = 0
    def on_transaction_start(self, total_operations):
        self.total = total_operations
    def on_link_complete(self, index):
        self.linked += 1
        os.write(3, f"{self.linked}/{self.total} packages\n".encode())

async def main():
    wanted = [MatchSpec(spec, strict=False) for spec in specs]  # as conda itself reads them
    records = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    for name in data.split():
        [found] = await Gateway().query(["conda-forge"], ["noarch"], [name], recursive=False)
        records.append(max(found, key=lambda record: (record.version, record.build_number)))
    print("\n".join(record.file_name for record in records), flush=True)
    await install(records, prefix, pathlib.Path(downloads, "conda"), show_progress=False, reporter=Progress())

asyncio.run(main())
os._exit(0)  # rattler's threads can crash an interpreter that is shutting down
`;

/** Installs from conda-forge with py-rattler, conda's own library, whatever conda tools the machine has. */
export async function installCondaPackages(
  installation: Installation,
  prefix: string,
  specs: string[],
  data: string[],
): Promise<void> {
  const python = findProgram('python3');
  if (!python) throw new Error('Safelight installs its programs with Python 3.10 or later, and found no python3');
  const downloads = join(cacheFolder(), 'downloads');
  await installation.run(python, ['-I', '-c', script, rattlerRelease, downloads, prefix, data.join(' '), ...specs], {
    RATTLER_CACHE_DIR: join(downloads, 'conda'),
  });
}
