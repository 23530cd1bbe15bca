import type { TypeGraph } from '../../../schema/type-graph.ts';
import { eventsOf } from '../../graph/events.ts';
import { type PackageFiles, textOfPackageFile } from '../package/files.ts';
import type { SdkRelease, Surface } from '../package/surface.ts';
import type { ModuleOutline } from './declarations.ts';
import { packageFactsOf } from './facts.ts';
import { buildGraph } from './graph.ts';
import { modulesIn } from './layout.ts';
import { type PythonModule, PythonModules } from './modules.ts';

/** The public surface of a distribution's files. A private module is parsed only if a public name leads to it. */
export function pythonSurface(
  { name, version, sha256 }: SdkRelease,
  files: PackageFiles,
  readOutline: (text: string) => ModuleOutline,
  earlier?: TypeGraph,
): Surface {
  const warnings: string[] = [];
  const read = (file: string) => {
    const outline = readOutline(pythonTextOf(files, file));
    if (outline.damaged) warnings.push(`Part of ${file} in ${name} ${version} is not valid Python, and was not read.`);
    return outline;
  };
  const modules = lazyModules(files, name, read);
  const built = buildGraph(new PythonModules(modules), earlier);
  built.graph.events = eventsOf(built.graph);
  const importable = new Set([...modules.values()].map(({ file }) => file));
  const code = new Map([...files].filter(([file]) => importable.has(file)));
  return { ecosystem: 'pypi', name, version, sha256, ...built, facts: packageFactsOf(files, code), warnings };
}

/** A distribution's modules by name. Each is read when its outline is first asked for. */
export function lazyModules(
  files: PackageFiles,
  name: string,
  read: (file: string) => ModuleOutline,
): Map<string, PythonModule> {
  const modules = new Map<string, PythonModule>();
  for (const [moduleName, { file, isPackage }] of modulesIn([...files.keys()], name)) {
    let outline: ModuleOutline | undefined;
    modules.set(moduleName, {
      kind: 'module',
      name: moduleName,
      file,
      isPackage,
      get outline() {
        outline ??= read(file);
        return outline;
      },
    });
  }
  return modules;
}

export function pythonTextOf(files: PackageFiles, file: string): string {
  return (textOfPackageFile(files, file) ?? '').replace(/\r\n?/g, '\n');
}
