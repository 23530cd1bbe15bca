// The type of a value. Where the compiler sees only `any`, as in an untyped parameter or behind a member that is gone,
// the value is followed back through the code to where it came from.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInApplication } from '../application/files.ts';
import { moduleNamedBy } from '../application/requires.ts';
import {
  calledNameOf,
  isCallee,
  isFallback,
  isInvocation,
  isPlainAssignment,
  isRequire,
  isTransparent,
  lastNameOf,
  memberReadBy,
  returnedBy,
  specifierOf,
  writtenName,
} from '../application/syntax.ts';
import {
  agreedValue,
  certainValue,
  type FollowedValue,
  holdsPackage,
  isDeclaredInPackageScript,
  isForeignValue,
  isPackageInstance,
  UNKNOWN_VALUE,
} from './followed.ts';
import { callbackArgumentTypes } from './listeners.ts';
import { overloadsFor } from './overloads.ts';
import { memberOfValue } from './subclasses.ts';
import { armsOf, isUnknownType, signaturesFor } from './type-facts.ts';
import { usesByName } from './uses-by-name.ts';

type Node = TypeScript.Node;

/** What the package's JavaScript shows, and its types do not. */
export interface PackageScripts {
  /** Whether an import gives JavaScript with no types. */
  isUntyped(specifier: TypeScript.StringLiteralLike): boolean;
  /** The exported class of which a call of the module gives an instance. */
  classMadeBy(module: TypeScript.Type): string | undefined;
}

/** Functions of other packages that give back their first argument, or something that stands in for it. */
const WRAPPER = /^(?:(?:observe|wrap|instrument|trace|track)[A-Z]\w*|promisifyAll|markRaw|capture\w+Client)$/;

/** As a comment in JavaScript may say of anything. */
const isAnyObject = (type: TypeScript.Type) =>
  armsOf(type).every((arm) => arm.flags & ts.TypeFlags.NonPrimitive || arm.getSymbol()?.name === 'Object');

export class ValueFollower {
  readonly #known = new Map<Node, FollowedValue>();
  readonly #knownAwaited = new Map<Node, FollowedValue>();
  readonly #called = new Map<Node, (Node | undefined)[]>();
  readonly uses: ReturnType<typeof usesByName>;

  constructor(
    private readonly checker: TypeScript.TypeChecker,
    files: TypeScript.SourceFile[],
    private readonly scripts: PackageScripts,
  ) {
    this.uses = usesByName(files);
  }

  /** Of an expression, or of a declaration. */
  of(node: Node | undefined): FollowedValue {
    return certainValue(this.#value(node));
  }

  /** As `of`, and also a value that is only one of several that the code may have there. */
  possibleOf(node: Node): FollowedValue {
    return this.#value(node);
  }

  ofMember(member: TypeScript.Symbol, receiver = UNKNOWN_VALUE): FollowedValue {
    const value = this.#typed(this.checker.getTypeOfSymbol(member), receiver);
    return value.type || value.isOpaque ? value : this.#symbol(member);
  }

  /** What a function may give, once that is waited for. */
  resultsOf(signature: TypeScript.Signature): FollowedValue[] {
    const { declaration } = signature;
    const type = signature.getReturnType();
    const isFollowed = declaration && !this.#typed(this.checker.getAwaitedType(type), UNKNOWN_VALUE).type;
    return [{ type }, ...(isFollowed ? returnedBy(declaration).map((each) => this.#awaited(each)) : [])];
  }

  /** What a member is read from. */
  receiverOf(read: Node): FollowedValue {
    return certainValue(this.#receiver(read));
  }

  /** Whether the code itself gives some object or variable a value under this name. */
  isAssigned(name: string): boolean {
    return this.uses.assignments.has(name) || this.uses.properties.has(name);
  }

  /** The literal that an expression is or names, for a look at its members. */
  literalOf(node: Node, depth = 0): Node {
    if (isTransparent(node)) return this.literalOf(node.expression, depth);
    const declaration = ts.isIdentifier(node) && depth < 4 ? this.symbolAt(node)?.valueDeclaration : undefined;
    const isConstant = declaration && ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const;
    if (!isConstant || !ts.isVariableDeclaration(declaration) || !declaration.initializer) return node;
    return isInApplication(declaration) ? this.literalOf(declaration.initializer, depth + 1) : node;
  }

  #value(node: Node | undefined): FollowedValue {
    if (!node) return UNKNOWN_VALUE;
    let value = this.#known.get(node);
    if (!value) {
      this.#known.set(node, UNKNOWN_VALUE);
      const type = this.checker.getTypeAtLocation(node);
      value = isUnknownType(type) || isAnyObject(type) ? this.#follow(node) : { type };
      this.#known.set(node, value);
    }
    return value;
  }

  #receiver(read: Node): FollowedValue {
    if (ts.isPropertyAccessExpression(read) || ts.isElementAccessExpression(read)) return this.#value(read.expression);
    const holder = read.parent.parent;
    const passed = ts.isParameter(holder) && !holder.type ? this.#parameter(holder) : UNKNOWN_VALUE;
    if (passed.type ?? passed.lostAt) return passed;
    const isPlain = ts.isVariableDeclaration(holder) && !holder.type && holder.initializer;
    return isPlain ? this.#value(holder.initializer) : this.#value(holder);
  }

  #typed(type: TypeScript.Type | undefined, from: FollowedValue): FollowedValue {
    if (type && !isUnknownType(type) && !isAnyObject(type))
      return { type, isOneOfSeveral: from.isOneOfSeveral && !holdsPackage({ type }) };
    return { isOpaque: from.isOpaque || (from.type && isDeclaredInPackageScript(from.type)) };
  }

  #follow(node: Node): FollowedValue {
    const specifier = specifierOf(node);
    if (specifier) return this.#module(specifier);
    const member = memberReadBy(node);
    if (member) return this.#member(this.#receiver(node), writtenName(member), node);
    if (isTransparent(node)) return this.#value(node.expression);
    if (ts.isIdentifier(node)) return this.#symbol(this.symbolAt(node));
    if (ts.isAwaitExpression(node)) return this.#awaited(node.expression);
    if (isInvocation(node)) return this.#result(node, false);
    if (ts.isElementAccessExpression(node)) return this.#element(this.#value(node.expression));
    if (ts.isBindingElement(node)) return node.dotDotDotToken ? UNKNOWN_VALUE : this.#element(this.#receiver(node));
    if (ts.isConditionalExpression(node)) return agreedValue([this.#value(node.whenTrue), this.#value(node.whenFalse)]);
    if (isFallback(node)) return agreedValue([this.#value(node.left), this.#value(node.right)]);
    if (isPlainAssignment(node)) return this.#value(node.right);
    if (ts.isTypeReferenceNode(node)) return this.#lost(this.#value(node.typeName));
    if (ts.isQualifiedName(node)) return this.#lost(this.#value(node.left));
    return this.#declared(node);
  }

  #lost({ lostAt }: FollowedValue): FollowedValue {
    return { lostAt };
  }

  #module(specifier: TypeScript.StringLiteralLike): FollowedValue {
    const symbol = moduleNamedBy(this.checker, specifier);
    const isOpaque = this.scripts.isUntyped(specifier);
    if (!symbol) return isOpaque ? { isOpaque } : { lostAt: specifier };
    return this.#typed(this.checker.getTypeOfSymbol(symbol.exports?.get('export=' as TypeScript.__String) ?? symbol), {
      isOpaque,
    });
  }

  symbolAt(node: Node): TypeScript.Symbol | undefined {
    const isShorthand = ts.isShorthandPropertyAssignment(node.parent);
    if (isShorthand) return this.checker.getShorthandAssignmentValueSymbol(node.parent);
    return this.checker.getSymbolAtLocation(node);
  }

  /** Where the application declares a variable or a member, and the values that it assigns to it. */
  sourcesOfSymbol(symbol: TypeScript.Symbol | undefined): { declarations: Node[]; assigned: Node[] } {
    const declarations = symbol?.declarations?.filter(isInApplication) ?? [];
    if (!symbol || declarations.length === 0) return { declarations, assigned: [] };
    const assigned = (this.uses.assignments.get(symbol.name) ?? []).filter(({ left }) =>
      this.symbolAt(left)?.declarations?.some((declaration) => declarations.includes(declaration)),
    );
    return { declarations, assigned: assigned.map(({ right }) => right) };
  }

  #symbol(symbol: TypeScript.Symbol | undefined): FollowedValue {
    const { declarations, assigned } = this.sourcesOfSymbol(symbol);
    return agreedValue([
      ...declarations.map((each) => this.#declared(each)),
      ...assigned.map((each) => this.#value(each)),
    ]);
  }

  #declared(node: Node): FollowedValue {
    if (ts.isBindingElement(node)) return this.#value(node);
    if (ts.isShorthandPropertyAssignment(node)) return this.#symbol(this.symbolAt(node.name));
    if (ts.isExportAssignment(node)) return this.#value(node.expression);
    if (
      ts.isImportSpecifier(node) ||
      ts.isExportSpecifier(node) ||
      ts.isImportClause(node) ||
      ts.isNamespaceImport(node)
    )
      return this.#imported(node);
    const { type, initializer } = node as Partial<TypeScript.VariableDeclaration>;
    if (ts.isFunctionLike(node)) return UNKNOWN_VALUE;
    // `const sdk: any = require(…)` only spells out what the compiler takes it for.
    if (initializer && isRequire(initializer) && type?.kind === ts.SyntaxKind.AnyKeyword)
      return this.#value(initializer);
    if (type) return ts.isTypeReferenceNode(type) ? this.#follow(type) : UNKNOWN_VALUE;
    if (ts.isParameter(node)) return this.#parameter(node);
    if (ts.isVariableDeclaration(node) && ts.isForOfStatement(node.parent.parent))
      return this.#element(this.#value(node.parent.parent.expression));
    return this.#value(initializer);
  }

  #imported(node: TypeScript.ImportOrExportSpecifier | TypeScript.ImportClause | TypeScript.NamespaceImport) {
    const statement = ts.findAncestor(node, ts.isStatement);
    const specifier = statement && specifierOf(statement);
    const alias = node.name && this.checker.getSymbolAtLocation(node.name);
    const target =
      alias && alias.flags & ts.SymbolFlags.Alias ? this.checker.getImmediateAliasedSymbol(alias) : undefined;
    if (target?.declarations?.some(isInApplication)) return this.#symbol(target);
    const module = specifier ? this.#module(specifier) : UNKNOWN_VALUE;
    if (module.lostAt || (specifier && this.scripts.isUntyped(specifier)))
      return { ...module, type: undefined, isOpaque: !module.lostAt };
    return target ? UNKNOWN_VALUE : { lostAt: node };
  }

  #member(receiver: FollowedValue, name: string | undefined, read: Node): FollowedValue {
    if (name !== undefined && !(receiver.type ?? receiver.lostAt ?? receiver.isOpaque)) return this.#field(name);
    const carried = name !== undefined && isForeignValue(receiver) && !isCallee(read) && this.#putOnForeign(name);
    if (carried && isPackageInstance(carried)) return carried;
    if (!receiver.type || name === undefined) return { ...receiver, type: undefined };
    const member = memberOfValue(this.checker, receiver.type, name);
    if (member === 'missing') return isDeclaredInPackageScript(receiver.type) ? { isOpaque: true } : { lostAt: read };
    return member === 'unknown' ? this.#typed(undefined, receiver) : this.ofMember(member, receiver);
  }

  /** On an object of which nothing is known, such as a context that tasks share: what the code puts under that name. */
  #field(name: string): FollowedValue {
    const assigned = (this.uses.assignments.get(name) ?? []).filter(({ left }) => ts.isPropertyAccessExpression(left));
    // Object literals hold all kinds of things under common names, so only instances such as a client count.
    const listed = (this.uses.properties.get(name) ?? []).map((each) => this.#declared(each)).filter(isPackageInstance);
    return agreedValue([...assigned.map(({ right }) => this.#value(right)), ...listed]);
  }

  /** A framework's object, such as a request, may have been given a client to carry. */
  #putOnForeign(name: string): FollowedValue {
    const assigned = (this.uses.assignments.get(name) ?? []).filter(
      ({ left }) => ts.isPropertyAccessExpression(left) && isForeignValue(this.#value(left.expression)),
    );
    return agreedValue(assigned.map(({ right }) => this.#value(right)));
  }

  #element(list: FollowedValue): FollowedValue {
    return list.type ? this.#typed(list.type.getNonNullableType().getNumberIndexType(), list) : list;
  }

  #awaited(promise: Node): FollowedValue {
    const known = this.#knownAwaited.get(promise);
    if (known) return known;
    // A function may return a call of itself.
    this.#knownAwaited.set(promise, UNKNOWN_VALUE);
    const value = this.#value(promise);
    const declared = value.type ? this.#typed(this.checker.getAwaitedType(value.type), value) : value;
    const made = this.literalOf(promise);
    const awaited = declared.type || declared.lostAt || !isInvocation(made) ? declared : this.#settled(made);
    this.#knownAwaited.set(promise, awaited);
    return awaited;
  }

  /** What the promise that a call gives is settled with. */
  #settled(call: TypeScript.CallExpression | TypeScript.NewExpression): FollowedValue {
    const { expression: callee, arguments: [first] = [] } = call;
    const name = lastNameOf(callee);
    const settled = (values: Node[]) => agreedValue(values.map((each) => this.#awaited(each)));
    if (name === 'Promise' && first && ts.isFunctionLike(first)) {
      const calls = this.uses.calls.get(writtenName(first.parameters[0]?.name) ?? '') ?? [];
      const inside = calls.filter((each) => ts.findAncestor(each, (node) => node === first));
      return settled(inside.flatMap((each) => each.arguments?.[0] ?? []));
    }
    if (!ts.isPropertyAccessExpression(callee)) return this.#result(call, true);
    if (name === 'catch' || name === 'finally') return this.#awaited(callee.expression);
    return name === 'then' && first ? settled(returnedBy(first)) : this.#result(call, true);
  }

  #result(call: TypeScript.CallExpression | TypeScript.NewExpression, isAwaited: boolean): FollowedValue {
    const callee = this.#value(call.expression);
    if (!callee.type)
      return WRAPPER.test(lastNameOf(call.expression) ?? '') ? this.#value(call.arguments?.[0]) : callee;
    const signatures = signaturesFor(this.checker, callee.type, call);
    if (!signatures) return this.#typed(undefined, callee);
    if (signatures.length === 0) return this.#madeBy(callee.type) ?? { lostAt: call };
    return agreedValue(
      overloadsFor(this.checker, signatures, call).map((signature) => {
        const { declaration } = signature;
        const isAsync = declaration && ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Async;
        const returned = declaration && isInApplication(declaration) ? returnedBy(declaration) : [];
        if (returned.length > 0 && (isAwaited || !isAsync))
          return agreedValue(returned.map((each) => (isAwaited ? this.#awaited(each) : this.#value(each))));
        const result = signature.getReturnType();
        return this.#typed(isAwaited ? this.checker.getAwaitedType(result) : result, callee);
      }),
    );
  }

  /** JavaScript often lets a class, or a module that has one, be called without `new`. */
  #madeBy(callee: TypeScript.Type): FollowedValue | undefined {
    const exported = callee.getProperty(this.scripts.classMadeBy(callee) ?? '');
    const made = exported ? this.checker.getTypeOfSymbol(exported) : callee;
    const type = made.getConstructSignatures()[0]?.getReturnType();
    return type && { type };
  }

  /** What its callers pass, or what the function that it is a callback of gives it. */
  #parameter(parameter: TypeScript.ParameterDeclaration): FollowedValue {
    const { parent: declaration } = parameter;
    if (parameter.dotDotDotToken) return UNKNOWN_VALUE;
    const position = declaration.parameters.indexOf(parameter);
    if (isInvocation(declaration.parent)) return this.#callbackArgument(declaration.parent, declaration, position);
    const passed = this.argumentsFor(parameter).map((each) => this.#value(each));
    // As in `client.on("message", handle)` and `list().then(handle)`.
    const references = this.uses.arguments.get(calledNameOf(declaration) ?? '') ?? [];
    const handed = references.flatMap((reference) => {
      const isSame = this.#value(reference).type?.getCallSignatures()[0]?.declaration === declaration;
      return isSame && isInvocation(reference.parent)
        ? this.#callbackArgument(reference.parent, reference, position)
        : [];
    });
    return agreedValue([...passed, ...handed]);
  }

  /** What each call of its function passes, which may be nothing. */
  argumentsFor(parameter: TypeScript.ParameterDeclaration): (Node | undefined)[] {
    const { parent: declaration } = parameter;
    const written = calledNameOf(declaration) ?? '';
    // An import may give a function any name.
    const isRenamable =
      !written || ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Default || /^exports?$/.test(written);
    const named = isRenamable ? this.uses.bareCalls : (this.uses.calls.get(written) ?? []);
    const calls = named.filter((call) => this.functionsCalledBy(call).includes(declaration));
    return calls.map((call) => call.arguments?.[declaration.parameters.indexOf(parameter)]);
  }

  functionsCalledBy(call: TypeScript.CallExpression | TypeScript.NewExpression): (Node | undefined)[] {
    const { type } = this.#value(call.expression);
    if (!type) return [];
    const called =
      this.#called.get(call) ?? (signaturesFor(this.checker, type, call) ?? []).map((each) => each.declaration);
    this.#called.set(call, called);
    return called;
  }

  #callbackArgument(call: TypeScript.CallExpression | TypeScript.NewExpression, callback: Node, position: number) {
    const index = call.arguments?.indexOf(callback as TypeScript.Expression) ?? -1;
    const callee = this.#value(call.expression);
    if (index < 0) return UNKNOWN_VALUE;
    const { expression } = call;
    if (ts.isPropertyAccessExpression(expression) && expression.name.text === 'then' && index + position === 0)
      return this.#awaited(expression.expression);
    if (!callee.type) return callee;
    const types = callbackArgumentTypes(this.checker, callee.type, call, { index, position });
    if (types.length === 0) return this.#typed(undefined, callee);
    return agreedValue(types.map((type) => this.#typed(type, callee)));
  }
}
