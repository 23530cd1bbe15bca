// Answers the JavaScript runner's asks for modules.
import { ResolverFactory } from 'oxc-resolver';
import { type FileSource, importableFiles } from '../../../checkout/files.ts';
import { own } from '../../../diff/graph/resolve.ts';
import { offsetOf } from '../../code-text.ts';
import type { Instrumentation, ModuleServer } from '../../language.ts';
import type { ModuleSource } from '../../protocol.ts';
import { packageSpecifier } from '../imports.ts';
import { JavaScriptResolver } from '../read/resolve.ts';
import { compile } from './compile.ts';
import type { Mark } from './marks.ts';

/** Only listed files can be imported, so nothing outside the repository or ignored by it is ever read. */
const LOADABLE = /(?<!\.d)\.([cm]?[jt]s|[jt]sx|json)$/;

const sdkResolvers = ['require', 'import'].map(
  (condition) => new ResolverFactory({ conditionNames: ['node', condition, 'default'] }),
);

export class JavaScriptModuleServer implements ModuleServer {
  private readonly resolver: JavaScriptResolver;
  private readonly compiled = new Map<string, Promise<string>>();

  constructor(
    root: string,
    private readonly source: FileSource,
    private readonly instrumentation: Instrumentation,
  ) {
    this.resolver = new JavaScriptResolver(
      root,
      source,
      new Set(importableFiles(source).filter((file) => LOADABLE.test(file))),
    );
  }

  async module(specifier: string, importer: string, sdks: Record<string, string>): Promise<ModuleSource> {
    const { standIns, essential } = this.instrumentation;
    const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]*)(.*)$/.exec(packageSpecifier(specifier)) ?? [];
    const replacement = own(standIns, specifier);
    const folder = own(sdks, name);
    if (folder && !replacement) {
      const installed = folder.slice(folder.lastIndexOf('node_modules') + 'node_modules/'.length).replaceAll('\\', '/');
      const sdk = sdkResolvers.map((resolver) => resolver.sync(folder, installed + subpath).path).find(Boolean);
      // A path that the SDK does not have fails in the runner, as it would in production.
      return { sdk: sdk ?? installed + subpath };
    }
    const isReplaced = replacement !== undefined && replacement !== importer;
    const file = isReplaced
      ? this.resolver.resolve('', `./${replacement}`)
      : this.resolver.resolve(importer, specifier);
    const text = file && this.source.read(file);
    if (!file || text === undefined) return { standIn: packageSpecifier(specifier).replace(/^[./]+/, '') };
    const code = this.compiled.get(file) ?? this.compile(file, text);
    this.compiled.set(file, code);
    return { file, code: await code, essential: isReplaced || essential.has(file) };
  }

  private compile(file: string, text: string): Promise<string> {
    const { probes, entries } = this.instrumentation;
    const byOffset = new Map<number, Mark[]>();
    for (const [index, probe] of probes.entries()) {
      const offset = probe.file === file ? offsetOf(text, probe.line, probe.column) : -1;
      if (offset >= 0)
        byOffset.set(offset, [...(byOffset.get(offset) ?? []), { index, member: probe.member ?? probe.name }]);
    }
    return compile(file, text, {
      probes: byOffset,
      entries: new Set(
        entries.flatMap((entry) => (entry.file === file && entry.offset !== undefined ? entry.offset : [])),
      ),
    });
  }
}
