// A release's types may bring React's with them. Those are global, and then judge all of the application's markup.
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import type { Inspection } from '../rules/inspection.ts';
import { type BothSides, type FoundProblem, isPackageSymbol } from './sides.ts';

function filesOfMarkupTypes({ context: { checker } }: Inspection): string {
  const namespaces = ['JSX', 'React'].map((name) =>
    checker.resolveName(name, undefined, ts.SymbolFlags.Namespace, false),
  );
  return namespaces.map((each) => each?.declarations?.[0]?.getSourceFile().fileName).join();
}

/** An error about an element that is not the package's, where the two sides have other types for markup. */
export function isDueToMarkupTypes({ kind, at }: FoundProblem, { old, next }: BothSides): boolean {
  const element = ts.isJsxAttribute(at.parent ?? at) ? at.parent.parent.parent : at.parent;
  if (kind !== 'compiler' || !element || !ts.isJsxOpeningLikeElement(element)) return false;
  const { checker } = next.context;
  const tag = checker.getSymbolAtLocation(element.tagName);
  const isImported = tag && tag.flags & ts.SymbolFlags.Alias;
  const isIntrinsic = /^[a-z][\w-]*$/.test(element.tagName.getText());
  if (!isIntrinsic && isPackageSymbol(isImported ? checker.getAliasedSymbol(tag) : tag, next)) return false;
  return filesOfMarkupTypes(old) !== filesOfMarkupTypes(next);
}
