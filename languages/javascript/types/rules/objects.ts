// Options are often built away from their call: in branches, by a function, or one member at a time. This finds the
// object literals that a value may be, and all that the code puts in each.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInApplication } from '../application/files.ts';
import {
  isFallback,
  isPlainAssignment,
  isTransparent,
  lastNameOf,
  memberReadBy,
  returnedBy,
  writtenName,
} from '../application/syntax.ts';
import type { ValueFollower } from './values.ts';

type Node = TypeScript.Node;
type Literal = TypeScript.ObjectLiteralExpression;
/** One that is written in an object or a tag, or the left side of `options.name = value`. */
export type ObjectMember =
  TypeScript.ObjectLiteralElementLike | TypeScript.JsxAttributeLike | TypeScript.PropertyAccessExpression;

/** Functions of the language and of utility packages whose result has the members of their arguments. */
const MERGER = /^(?:assign|freeze|merge|deepmerge|extend|defaults(?:Deep)?|cloneDeep|structuredClone)$/;
const MOST_SPREADS = 6;

export function valueGivenBy(member: Node): Node | undefined {
  if (ts.isShorthandPropertyAssignment(member)) return member.name;
  if (ts.isMethodDeclaration(member)) return member;
  if (isPlainAssignment(member.parent)) return member.parent.right;
  const value = ts.isPropertyAssignment(member) || ts.isJsxAttribute(member) ? member.initializer : undefined;
  return value && ts.isJsxExpression(value) ? value.expression : value;
}

/** The name of the variable or the member that an object is first put in. */
function holderNameOf({ parent }: Node): string | undefined {
  if (isTransparent(parent) || isFallback(parent) || ts.isConditionalExpression(parent)) return holderNameOf(parent);
  if (isPlainAssignment(parent)) return lastNameOf(parent.left);
  return writtenName((parent as Partial<TypeScript.VariableDeclaration>).name);
}

/** Whether they are in two branches of one `if` or `switch`. */
function areAlternatives(a: Node, b: Node): boolean {
  const common = ts.findAncestor(a, (each) => ts.findAncestor(b, (other) => other === each) !== undefined);
  return common !== undefined && (ts.isIfStatement(common) || ts.isCaseBlock(common));
}

export class ObjectFinder {
  readonly #known = new Map<Node, Literal[]>();

  constructor(private readonly values: ValueFollower) {}

  at(node: Node): Literal[] {
    if (ts.isObjectLiteralExpression(node)) return [node];
    const known = this.#known.get(node);
    if (known) return known;
    // A value may come from itself, as in `options = options || {}`.
    this.#known.set(node, []);
    const found = [...new Set(this.#sourcesOf(node).flatMap((each) => this.at(each)))];
    this.#known.set(node, found);
    return found;
  }

  /** With those of the objects that are spread into it, and those that it is given later. */
  membersOf(object: Literal | TypeScript.JsxAttributes, spreads = 0): ObjectMember[] {
    const properties: ObjectMember[] = [...object.properties];
    const written = properties.flatMap((member, index) => {
      if (!ts.isSpreadAssignment(member) || spreads >= MOST_SPREADS) return member;
      const replaced = new Set(properties.slice(index + 1).flatMap(({ name }) => writtenName(name) ?? []));
      return this.at(member.expression)
        .flatMap((each) => this.membersOf(each, spreads + 1))
        .filter(({ name }) => !replaced.has(writtenName(name) ?? ''));
    });
    const assigned = this.values.uses.memberAssignments.get(holderNameOf(object) ?? '') ?? [];
    const added = assigned.filter(
      (member) => this.at(member.expression).some((each) => each === object) && !areAlternatives(member, object),
    );
    return [...new Set([...written, ...added])];
  }

  /** One step back. */
  #sourcesOf(node: Node): Node[] {
    if (isTransparent(node) || ts.isAwaitExpression(node)) return [node.expression];
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
    if (isFallback(node)) return [node.left, node.right];
    if (ts.isBinaryExpression(node)) {
      const isGuard = node.operatorToken.kind === ts.SyntaxKind.AmpersandAmpersandToken;
      return isGuard || isPlainAssignment(node) ? [node.right] : [];
    }
    const made = this.values.of(node).type?.getNonNullableType().getSymbol()?.valueDeclaration;
    const byType = made && ts.isObjectLiteralExpression(made) && isInApplication(made) ? [made] : [];
    if (ts.isCallExpression(node)) return [...byType, ...this.#resultsOf(node)];
    const name = writtenName(memberReadBy(node));
    if (name !== undefined) return [...byType, ...this.#valuesOfMember(node, name)];
    return ts.isIdentifier(node) ? [...byType, ...this.#valuesOfName(node)] : [];
  }

  #resultsOf(call: TypeScript.CallExpression): readonly Node[] {
    const own = this.values.functionsCalledBy(call).filter((each) => each !== undefined && isInApplication(each));
    if (own.length > 0) return own.flatMap((each) => (each ? returnedBy(each) : []));
    return MERGER.test(lastNameOf(call.expression) ?? '') ? call.arguments : [];
  }

  #valuesOfMember(read: Node, name: string): Node[] {
    const pattern = ts.isBindingElement(read) ? read.parent.parent : undefined;
    const { expression } = read as Partial<TypeScript.PropertyAccessExpression>;
    if (expression?.kind === ts.SyntaxKind.ThisKeyword) return this.#valuesOfName(read);
    const holders = expression ? [expression] : pattern ? this.#valuesOfDeclaration(pattern) : [];
    return holders
      .flatMap((holder) => this.at(holder))
      .flatMap((object) => this.membersOf(object))
      .flatMap((member) => (writtenName(member.name) === name && valueGivenBy(member)) || []);
  }

  #valuesOfName(node: Node): Node[] {
    const { declarations, assigned } = this.values.sourcesOfSymbol(this.values.symbolAt(node));
    return [...declarations.flatMap((each) => this.#valuesOfDeclaration(each)), ...assigned];
  }

  #valuesOfDeclaration(declaration: Node): Node[] {
    if (ts.isBindingElement(declaration)) return [declaration];
    const { initializer } = declaration as Partial<TypeScript.VariableDeclaration>;
    const passed = ts.isParameter(declaration) ? this.values.argumentsFor(declaration) : [];
    return [initializer, ...passed].filter((each) => each !== undefined);
  }
}
