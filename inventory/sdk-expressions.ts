// Which expressions of one file belong to a provider's SDK, and which of them make a client.

import type { Node, NodeOf } from '../languages/tree.ts';
import { localConstantsAt } from '../scan/outline/constants.ts';
import { finalName, keyText, type Outline } from '../scan/outline/outline.ts';
import type { Outlines } from '../scan/outline/outlines.ts';

/** How code refers to one provider. */
export interface ProviderNames {
  /** The provider's name, as part of a variable's. */
  ownName: RegExp;
  /** What its SDKs are imported as. */
  modules: string[];
  browserPackages?: string[];
}

const isWithin = (specifier: string, modules: string[]) =>
  modules.some(
    (name) => specifier === name || (specifier.startsWith(name) && /[/.]/.test(specifier.charAt(name.length))),
  );

/** The names that lead to an expression, as `a`, `b` and `c` do to `a.b().c`. */
function namesIn(node: Node): string[] {
  if (node.kind === 'member') return [...namesIn(node.object), keyText(node.key) ?? ''];
  if (node.kind === 'call') return namesIn(node.callee);
  if (node.kind === 'cast') return namesIn(node.value);
  return node.kind === 'name' ? [node.name] : [];
}

export class SdkExpressions {
  constructor(
    private readonly names: ProviderNames,
    private readonly outlines: Outlines,
    private readonly outline: Outline,
    readonly importsSdk: boolean,
  ) {}

  /** Whether an expression is named after the provider, or begins with something of its SDK. */
  isOwn(node: Node, depth = 0): boolean {
    const { ownName, modules } = this.names;
    if (ownName.test(namesIn(node).join('.'))) return true;
    if (this.importsOf(node).some(({ specifier }) => isWithin(specifier, modules))) return true;
    if (node.kind === 'member') return this.isOwn(node.object, depth);
    if (node.kind === 'call') return this.isOwn(node.callee, depth);
    if (node.kind === 'cast') return this.isOwn(node.value, depth);
    return (
      node.kind === 'name' && depth < 2 && this.outline.assignedTo(node).some((value) => this.isOwn(value, depth + 1))
    );
  }

  /** Whether a callee is of the provider's library for browsers, which is imported or comes from a script tag. */
  isForBrowser(callee: Node): boolean {
    const { browserPackages } = this.names;
    if (!browserPackages) return false;
    if (this.importsOf(callee).some(({ specifier }) => isWithin(specifier, browserPackages))) return true;
    const root = callee.kind === 'member' ? callee.object : callee;
    const isGlobal = root.kind === 'name' && root.name !== 'this' && this.outline.assignedTo(root).length === 0;
    return isGlobal && !this.importsSdk && /^[A-Z]/.test(finalName(callee) ?? '');
  }

  makesClient(call: NodeOf<'call'>): boolean {
    const { ownName, modules } = this.names;
    if (!this.importsSdk) return false;
    return this.importsOf(call.callee).some(({ specifier, path }) => {
      const [name, ...deeper] = path.filter((key) => key !== 'default');
      if (!isWithin(specifier, modules) || deeper.length > 0) return false;
      if (name === undefined || name.endsWith('Client') || name.replace(ownName, '') === '') return true;
      return this.outline.text.startsWith('new ', call.start) && !/Error|Exception/.test(name);
    });
  }

  /** How the SDK's module leads to an expression, as in `Session.temp`. */
  pathOf(node: Node): string | undefined {
    const found = this.importsOf(node).find(({ specifier }) => isWithin(specifier, this.names.modules));
    return found?.path.filter((key) => key !== 'default').join('.');
  }

  private importsOf(node: Node) {
    return localConstantsAt(this.outlines, this.outline, node).filter((value) => value.kind === 'imported');
  }
}
