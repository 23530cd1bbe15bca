import { execFile } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { HeadwaterError } from '../../../platform/errors.ts';
import { packagePath } from '../../../platform/package-path.ts';
import { isWithin } from '../../../sandbox/view.ts';

export interface Interpreter {
  /** The real program, outside any virtual environment. */
  executable: string;
  /** As in `3.12.1`. */
  version: string;
  /** What it needs in order to start. */
  folders: string[];
  /** Folders of installed packages, the repository's own first. */
  sites: { folder: string; own: boolean }[];
}

const ENVIRONMENT_NAMES = ['.venv', 'venv', 'env', '.env'];

/**
 * It also saves the bytecode of Headwater's own Python beside its source, as an import would. The sandbox cannot write
 * there, and compiling is a third of the runner's start.
 */
const DESCRIBE = `import glob, importlib.machinery, json, os, platform, site, sys
assert sys.version_info >= (3, 9)
for pattern in ("languages/python/runner/*.py", "libraries/*/*.py") if os.access(sys.argv[1], os.W_OK) else ():
  for file in glob.glob(os.path.join(glob.escape(sys.argv[1]), pattern)):
    importlib.machinery.SourceFileLoader("own", file).get_code("own")
print(json.dumps({
  "executable": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
  "version": platform.python_version(),
  "folders": [os.path.dirname(os.__file__), *([sys.base_prefix] if ".framework" in sys.base_prefix else [])],
  "sites": [*site.getsitepackages(), *([site.getusersitepackages()] if sys.prefix == sys.base_prefix else [])],
}))`;

/** The repository's virtual environments, nearest to a workspace first. */
function environmentsOf(root: string, workspaces: string[]): string[] {
  const folders = workspaces.flatMap((workspace) => ENVIRONMENT_NAMES.map((name) => path.join(root, workspace, name)));
  return folders.filter((folder) => existsSync(path.join(folder, 'pyvenv.cfg')));
}

/** The machine's Python that an environment links to. A program that the repository itself holds is never asked. */
function baseOf(environment: string, root: string): string[] {
  const link = path.join(environment, 'bin', 'python');
  const program = existsSync(link) ? realpathSync(link) : root;
  return /^python[\d.]*$/.test(path.basename(program)) && !isWithin(program, root) ? [program] : [];
}

function sitesOf(environment: string, root: string): string[] {
  const library = path.join(environment, 'lib');
  const folders = existsSync(library)
    ? readdirSync(library).map((name) => path.join(library, name, 'site-packages'))
    : [];
  return folders.filter((folder) => existsSync(folder) && isWithin(realpathSync(folder), root));
}

async function describe(program: string, env: NodeJS.ProcessEnv) {
  try {
    // Away from the repository, whose `.python-version` or modules must not have a say outside the sandbox.
    const options = { cwd: path.parse(os.tmpdir()).root, env, timeout: 20_000 };
    const { stdout } = await promisify(execFile)(program, ['-I', '-c', DESCRIBE, packagePath()], options);
    return JSON.parse(stdout) as Omit<Interpreter, 'sites'> & { sites: string[] };
  } catch {
    return undefined;
  }
}

/** `HEADWATER_PYTHON`, or else the Python of the repository's virtual environment, or else the one on the PATH. */
export async function findInterpreter(root: string, workspaces: string[], env = process.env): Promise<Interpreter> {
  const environments = environmentsOf(root, workspaces);
  const usual = [...environments.flatMap((environment) => baseOf(environment, root)), 'python3', 'python'];
  for (const program of env.HEADWATER_PYTHON ? [env.HEADWATER_PYTHON] : usual) {
    const found = await describe(program.includes(path.sep) ? path.resolve(program) : program, env);
    if (!found) continue;
    const own = environments.flatMap((environment) => sitesOf(environment, root));
    const folders = [...new Set([...own, ...found.sites.filter((folder) => existsSync(folder))])];
    return { ...found, sites: folders.map((folder) => ({ folder, own: own.includes(folder) })) };
  }
  const problem = env.HEADWATER_PYTHON
    ? `HEADWATER_PYTHON (${env.HEADWATER_PYTHON}) is not one`
    : 'none is on the PATH';
  throw new HeadwaterError(
    'unavailable',
    `Running Python code needs Python 3.9 or later, and ${problem}. Install one, or name it in HEADWATER_PYTHON.`,
  );
}
