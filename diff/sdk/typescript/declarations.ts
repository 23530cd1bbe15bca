// What is written at a declaration: its place, its tags and its visibility.
import type { Declaration, Node, SourceFile, Symbol as TypeScriptSymbol } from 'typescript';
import { ts } from './compiler.ts';
import { fileOf, isLibrary } from './program.ts';

/** Where its first token starts. That is mostly a modifier or its name, which spares a scan of the comment before it. */
function startOf(node: Node, source: SourceFile): number {
  const { modifiers, name } = node as Node & { modifiers?: readonly Node[]; name?: Node };
  const first = modifiers?.[0] ?? name;
  const word = first?.pos === node.pos && (ts.isIdentifier(first) ? first.text : ts.tokenToString(first.kind));
  return word ? first.end - word.length : node.getStart(source);
}

export function locationOf(declaration?: Declaration, source = declaration?.getSourceFile()): string | undefined {
  const file = source && fileOf(source);
  if (!declaration || !file) return undefined;
  return `${file}:${source.getLineAndCharacterOfPosition(startOf(declaration, source)).line + 1}`;
}

export function commentOf(declaration: Declaration, source = declaration.getSourceFile()): string {
  const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return source.text.slice(node.pos, startOf(node, source));
}

/** The notice of `@deprecated`. A method is deprecated only when all of its overloads are. */
export function deprecationOf({ declarations = [] }: TypeScriptSymbol): string | undefined {
  const [sole] = declarations;
  if (sole && declarations.length === 1 && !commentOf(sole).includes('@deprecated')) return undefined;
  const comments = declarations
    .filter((declaration) => !ts.isModuleDeclaration(declaration))
    .map((declaration) => commentOf(declaration));
  if (!comments.every((comment) => comment.includes('@deprecated'))) return undefined;
  return comments[0]
    ?.split('@deprecated')[1]
    ?.split(/\*\/|\n\s*\*\s*[@\n]/)[0]
    ?.replace(/\s*\n\s*\*?\s*/g, ' ')
    .trim();
}

/** A number must end its phrase: "10 minutes" and "10 * 1000" say more than their first word. */
const DEFAULT =
  /(?:@default(?:Value)?|\bdefaults? (?:to|is)|\bdefault(?: value is|:))\s+`?(true\b|false\b|-?\d+(?:\.\d+)?(?=[`)]|\.?\s*(?:\n|\*\/)|\. )|'[\w./-]+'|"[\w./-]+")/i;

/** The default that a member's comment states, as JSON, where that is a plain value. */
export function defaultStatedIn(comment: string): string | undefined {
  return DEFAULT.exec(comment)?.[1]?.replaceAll("'", '"');
}

export function documentedDefaultOf({ declarations: [declaration] = [] }: TypeScriptSymbol): string | undefined {
  return declaration && defaultStatedIn(commentOf(declaration));
}

export function isRestricted(declaration: Declaration | undefined): boolean {
  const flags = declaration ? ts.getCombinedModifierFlags(declaration) : 0;
  return (flags & ts.ModifierFlags.NonPublicAccessibilityModifier) !== 0;
}

export function isTaggedInternal({ declarations: [declaration] = [] }: TypeScriptSymbol): boolean {
  return declaration !== undefined && /@(internal|private)\b/.test(commentOf(declaration));
}

/** Whether a member is the package's own and meant for its users. */
export function isPublic(member: TypeScriptSymbol): boolean {
  const isKeyedBySymbol = /^__[@#]/.test(String(member.escapedName));
  // `toJSON` repeats the other members for the serialiser's sake.
  if (isKeyedBySymbol || member.name === 'toJSON' || member.flags & ts.SymbolFlags.Prototype) return false;
  const declaration = member.declarations?.[0];
  if (!declaration) return true;
  if (isLibrary(declaration)) return !ts.isMethodSignature(declaration);
  if (isRestricted(declaration) || isTaggedInternal(member)) return false;
  return !(member.name.startsWith('_') && ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Static);
}
