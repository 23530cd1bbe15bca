// Names for types: as their users write them, and unique within the package.
import type { Node, Symbol as TypeScriptSymbol } from 'typescript';
import { ts } from './compiler.ts';
import { fileOf } from './program.ts';

const BUILD_FOLDERS = /^(.*node_modules\/|(dist|lib|build|types|esm|cjs|src)\/)+/;

function moduleOf(node: Node): string {
  return (fileOf(node) ?? '').replace(BUILD_FOLDERS, '').replace(/(\/index)?(\.d)?\.[cm]?[jt]s$/, '');
}

/** With the namespaces around it, as in `Acme.Checkout.Session`. */
function qualifiedName(symbol: TypeScriptSymbol): string {
  const declaration = symbol.declarations?.[0];
  if (!declaration) return symbol.name;
  if (ts.isSourceFile(declaration)) return moduleOf(declaration);
  const written = ts.getNameOfDeclaration(declaration);
  const names = [written && ts.isIdentifier(written) ? written.text : symbol.name];
  for (let node: Node | undefined = declaration.parent; node; node = node.parent) {
    if (ts.isModuleDeclaration(node) && ts.isIdentifier(node.name)) names.unshift(node.name.text);
  }
  return names.join('.');
}

export class Names {
  /** How many times each name has been asked for. */
  readonly #taken = new Map<string, number>();
  readonly #bySymbol = new Map<TypeScriptSymbol, string>();

  /** The first symbol to ask gets the plain name; later ones are told apart by their file. */
  of(symbol: TypeScriptSymbol): string {
    let name = this.#bySymbol.get(symbol);
    if (name === undefined) {
      const plain = qualifiedName(symbol);
      const declaration = symbol.declarations?.[0];
      name = this.unique(this.#taken.has(plain) && declaration ? `${moduleOf(declaration)}.${plain}` : plain);
      this.#bySymbol.set(symbol, name);
    }
    return name;
  }

  unique(wanted: string): string {
    const nth = (this.#taken.get(wanted) ?? 0) + 1;
    this.#taken.set(wanted, nth);
    return nth === 1 ? wanted : this.unique(`${wanted}#${nth}`);
  }
}
