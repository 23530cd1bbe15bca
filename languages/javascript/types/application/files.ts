// The application's files as the compiler sees them. Each text is parsed once, for both sides.
import path from 'node:path';
import type TypeScript from 'typescript';
import { type FileSource, importableFiles, isText } from '../../../../checkout/files.ts';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import type { Place } from '../../../places.ts';
import { isComponent, scriptsOf } from '../../read/components.ts';
import { JavaScriptResolver } from '../../read/resolve.ts';

const ROOT = '/application/';
const CODE_FILE = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/;

export const PARSING: TypeScript.CreateSourceFileOptions = {
  languageVersion: ts.ScriptTarget.ESNext,
  jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
};

export class ApplicationFiles {
  readonly paths: string[];
  readonly resolver: JavaScriptResolver;
  readonly #parsed = new Map<string, TypeScript.SourceFile>();

  constructor(
    private readonly root: string,
    readonly source: FileSource,
    private readonly patch?: { original: ApplicationFiles; overlay: ReadonlyMap<string, string> },
  ) {
    const added = [...(patch?.overlay.keys() ?? [])];
    const isCode = (file: string) => CODE_FILE.test(file);
    this.paths = [...new Set([...source.paths, ...added])].filter(isCode);
    this.resolver = new JavaScriptResolver(
      root,
      source,
      new Set([...importableFiles(source), ...added].filter(isCode)),
    );
  }

  with(overlay: ReadonlyMap<string, string>): ApplicationFiles {
    return new ApplicationFiles(this.root, this.source, { original: this, overlay });
  }

  text(file: string): string {
    const text = this.patch?.overlay.get(file) ?? this.source.read(file);
    return isText(text) ? text : '';
  }

  /** A component is given as its scripts, under a name that says which language they are in. */
  compilerNameOf(file: string): string {
    if (!isComponent(file)) return ROOT + file;
    const isTyped = file.endsWith('.astro') || /<script[^>]*\blang=["']?ts/.test(this.text(file));
    return `${ROOT}${file}.script.${isTyped ? 'ts' : 'js'}`;
  }

  parse(file: string): TypeScript.SourceFile {
    if (this.patch && !this.patch.overlay.has(file)) return this.patch.original.parse(file);
    let parsed = this.#parsed.get(file);
    if (!parsed) {
      const text = this.text(file);
      parsed = ts.createSourceFile(
        this.compilerNameOf(file),
        isComponent(file) ? scriptsOf(text) : text,
        PARSING,
        true,
      );
      this.#parsed.set(file, parsed);
    }
    return parsed;
  }

  placeOf(parsed: TypeScript.SourceFile, offset: number): Place {
    const file = applicationFileOf(parsed.fileName) ?? parsed.fileName;
    const lines = this.text(file)
      .slice(0, offset)
      .split(/\r\n?|\n/);
    return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  }
}

/** The repository's name for a file that the compiler was given. Undefined for a file of a package. */
export function applicationFileOf(name: string): string | undefined {
  if (!name.startsWith(ROOT)) return undefined;
  return path.posix.normalize(name.slice(ROOT.length).replace(/(?<=\.(?:vue|svelte|astro))\.script\.[jt]s$/, ''));
}

/** The repository's name for the file that a node is in. Empty for a node of a package. */
export const applicationFileAt = (node: TypeScript.Node) => applicationFileOf(node.getSourceFile().fileName) ?? '';

export const isInApplication = (node: TypeScript.Node) => node.getSourceFile().fileName.startsWith(ROOT);
