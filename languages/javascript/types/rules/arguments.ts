// Arguments and props that a function does not take. Only what shows at run time counts: a key that is ignored or
// lacking, a constant that is not allowed, or a value of another kind.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { plural } from '../../../../text/words.ts';
import { isInvocation, lastNameOf, returnedBy, specifierOf, writtenName } from '../application/syntax.ts';
import { isDeclaredInPackageScript } from './followed.ts';
import { isKeptAtRunTime } from './loading.ts';
import { namesLike } from './members.ts';
import type { CodeProblem, CodeRule, RuleContext } from './problem.ts';
import {
  allowsConstant,
  armsOf,
  isOpenType,
  isPromiseType,
  kindOfType,
  signaturesFor,
  writtenConstant,
} from './type-facts.ts';
import { codeInBrief, typeInWords } from './wording.ts';

type Node = TypeScript.Node;
type Type = TypeScript.Type;
type Keyed = TypeScript.ObjectLiteralExpression | TypeScript.JsxAttributes;
type Member = TypeScript.ObjectLiteralElementLike | TypeScript.JsxAttributeLike;

const MOST_DEPTH = 6;
/** The framework takes these, and not the component. */
const RESERVED_PROP = /^(?:key|ref|children)$|-/;

const problemAt = (at: Node, message: string, name?: string): CodeProblem => ({ kind: 'argument', at, message, name });

/** Of several overloads or arms, the one that the code comes closest to. */
function fewest(attempts: CodeProblem[][]): CodeProblem[] {
  return attempts.reduce((best, each) => (each.length < best.length ? each : best), attempts[0] ?? []);
}

class ArgumentCheck {
  constructor(private readonly context: RuleContext) {}

  misfits(argument: Node, declared: Type, depth = 0): CodeProblem[] {
    const { checker, values } = this.context;
    const wanted = checker.getBaseConstraintOfType(declared) ?? declared;
    const arms = armsOf(wanted);
    const kinds = arms.map((arm) => kindOfType(checker, arm));
    if (depth > MOST_DEPTH || arms.length === 0 || kinds.includes(undefined)) return [];
    const literal = values.originOf(argument);
    const key = writtenName((argument.parent as Partial<TypeScript.PropertyAssignment>).name);
    const { type } = values.of(argument);
    const given = type ? armsOf(type).map((arm) => kindOfType(checker, arm)) : [];
    // A function and a list are objects too.
    const fits = (kind: string | undefined) =>
      kind === undefined ||
      kinds.includes(kind) ||
      (!ts.isObjectLiteralExpression(literal) && kind === 'object' && kinds.includes('function'));
    if (given.length > 0 && !given.some(fits)) {
      const message = `${key ? `\`${key}\`` : 'The argument'} must be ${typeInWords(checker, wanted)}, and is ${/^o/.test(given[0] ?? '') ? 'an' : 'a'} ${given[0]}.`;
      return [problemAt(argument, message, key)];
    }
    const constant = writtenConstant(literal);
    // A type that allows one value only, such as the newest API version, is stricter than what runs.
    if (constant !== undefined && arms.length > 1 && !allowsConstant(checker, wanted, constant)) {
      const message = `${JSON.stringify(constant)} is not among the values of ${typeInWords(checker, wanted)}.`;
      return [problemAt(argument, message, String(constant))];
    }
    const ofKind = (kind: string) => arms.filter((_, index) => kinds[index] === kind);
    if (ts.isArrayLiteralExpression(literal))
      return fewest(ofKind('list').map((list) => this.#elements(literal, list, depth)));
    if (ts.isFunctionLike(literal)) return fewest(ofKind('function').map((arm) => this.#results(literal, arm, depth)));
    const isKeyed = ts.isObjectLiteralExpression(literal) || ts.isJsxAttributes(literal);
    return isKeyed ? this.#keys(literal, ofKind('object'), depth, literal === argument) : [];
  }

  #elements({ elements }: TypeScript.ArrayLiteralExpression, list: Type, depth: number): CodeProblem[] {
    const wanted = list.getNumberIndexType();
    return elements.flatMap((each) =>
      wanted && !ts.isSpreadElement(each) ? this.misfits(each, wanted, depth + 1) : [],
    );
  }

  /** The options that a callback gives back. Any other result is often one that nobody reads. */
  #results(callback: Node, declared: Type, depth: number): CodeProblem[] {
    const { checker, values } = this.context;
    const options = returnedBy(callback).filter((each) => ts.isObjectLiteralExpression(values.literalOf(each)));
    return fewest(
      declared.getCallSignatures().map((signature) => {
        const wanted = checker.getAwaitedType(signature.getReturnType());
        return wanted ? options.flatMap((each) => this.misfits(each, wanted, depth + 1)) : [];
      }),
    );
  }

  /** An object that has a name may be given more keys before it is passed, so only one written in place can lack any. */
  #keys(literal: Keyed, arms: Type[], depth: number, isInPlace: boolean): CodeProblem[] {
    const { checker } = this.context;
    const members = this.#membersOf(literal, depth);
    const isMarkup = ts.isJsxAttributes(literal);
    const named = members.flatMap((member) => {
      const name = writtenName(member.name);
      return name === undefined || (isMarkup && RESERVED_PROP.test(name)) ? [] : { member, name };
    });
    const isComplete =
      isInPlace && !isMarkup && literal.properties.every(({ name }) => writtenName(name) !== undefined);
    const isTaken = (name: string) => arms.some((arm) => isOpenType(checker, arm) || arm.getProperty(name));
    const ignored = named
      .filter(({ name }) => arms.length > 0 && !isTaken(name))
      .map(({ member, name }) => {
        const suggestions = namesLike(
          name,
          arms.flatMap((arm) => arm.getProperties()),
        );
        return { ...problemAt(member, `\`${name}\` is not among the options that are taken here.`, name), suggestions };
      });
    const meant = arms.filter(
      (arm) => !named.some(({ member, name }) => this.#rulesOut(arm, name, valueGivenBy(member))),
    );
    const attempts = (meant.length > 0 ? meant : arms).map((arm) => {
      const lacking = arm
        .getProperties()
        .filter((each) => isComplete && this.#isRequired(each) && !named.some(({ name }) => name === each.name))
        .map(({ name }) => problemAt(literal, `\`${name}\` is required, and is not given.`, name));
      const wrong = named.flatMap(({ member, name }) => {
        const [property, value] = [arm.getProperty(name), valueGivenBy(member)];
        return property && value ? this.misfits(value, checker.getTypeOfSymbol(property), depth + 1) : [];
      });
      return [...lacking, ...wrong];
    });
    return [...ignored, ...fewest(attempts)];
  }

  /** With those of the objects that are spread into it. Of two with one name, the later counts. */
  #membersOf({ properties }: Keyed, depth: number): Member[] {
    const members = [...properties].flatMap((member) => {
      const spread =
        ts.isSpreadAssignment(member) && depth < MOST_DEPTH && this.context.values.originOf(member.expression);
      return spread && ts.isObjectLiteralExpression(spread) ? this.#membersOf(spread, depth + 1) : member;
    });
    return [...new Map(members.map((member) => [writtenName(member.name), member])).values()];
  }

  /** An arm is not the one that is meant if it has a given key as `never`, or another constant there. */
  #rulesOut(arm: Type, name: string, value: Node | undefined): boolean {
    const { checker, values } = this.context;
    const property = arm.getProperty(name);
    if (!property) return false;
    const allowed = checker.getTypeOfSymbol(property);
    const constant = value && writtenConstant(values.literalOf(value));
    const isNever = armsOf(allowed).every(({ flags }) => flags & ts.TypeFlags.Never);
    return isNever || (constant !== undefined && !allowsConstant(checker, allowed, constant));
  }

  #isRequired(property: TypeScript.Symbol): boolean {
    const type = this.context.checker.getTypeOfSymbol(property);
    return !(property.flags & ts.SymbolFlags.Optional) && !mayBeLeftOut(type);
  }

  against(call: TypeScript.CallExpression | TypeScript.NewExpression, signature: TypeScript.Signature): CodeProblem[] {
    const { checker } = this.context;
    const given = [...(call.arguments ?? [])];
    const parameters = signature.parameters.map(({ valueDeclaration }) => valueDeclaration);
    if (given.some(ts.isSpreadElement) || !parameters.every((each) => each !== undefined && ts.isParameter(each)))
      return [];
    const name = lastNameOf(call.expression);
    const hasRest = parameters.some(({ dotDotDotToken }) => dotDotDotToken);
    const dropped = hasRest ? undefined : given[parameters.length];
    const lacking = parameters.find(
      (parameter, index) =>
        index >= given.length &&
        !parameter.dotDotDotToken &&
        !checker.isOptionalParameter(parameter) &&
        !mayBeLeftOut(signature.getTypeParameterAtPosition(index)),
    );
    const at = ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call;
    const most = plural(parameters.length, 'argument');
    return [
      ...(dropped
        ? [problemAt(at, `\`${codeInBrief(call.expression)}\` takes ${most}, so the one after that is ignored.`, name)]
        : []),
      ...(lacking
        ? [problemAt(at, `The argument \`${lacking.name.getText()}\` is required, and is not given.`, name)]
        : []),
      ...given
        .slice(0, hasRest ? undefined : parameters.length)
        .flatMap((argument, index) => this.misfits(argument, signature.getTypeParameterAtPosition(index))),
    ];
  }
}

function mayBeLeftOut(type: Type): boolean {
  const { Any, Unknown, Undefined, Void } = ts.TypeFlags;
  return (type.isUnion() ? type.types : [type]).some(({ flags }) => flags & (Any | Unknown | Undefined | Void));
}

function valueGivenBy(member: Node): Node | undefined {
  if (ts.isShorthandPropertyAssignment(member)) return member.name;
  if (ts.isMethodDeclaration(member)) return member;
  const value = ts.isPropertyAssignment(member) || ts.isJsxAttribute(member) ? member.initializer : undefined;
  return value && ts.isJsxExpression(value) ? value.expression : value;
}

/** What the application and the language declare is the same on both sides. JavaScript declares too little. */
function isDeclaredByPackage({ declaration }: TypeScript.Signature): boolean {
  const file = declaration?.getSourceFile().fileName;
  return file?.startsWith('/packages/') === true && /ts$/.test(file);
}

export const refusedCall: CodeRule = (node, context) => {
  if (!isInvocation(node) || specifierOf(node) || node.expression.kind === ts.SyntaxKind.SuperKeyword) return [];
  const { checker, values } = context;
  const { type } = values.of(node.expression);
  const name = lastNameOf(node.expression);
  const signatures = type && !isDeclaredInPackageScript(type) ? signaturesFor(checker, type, node) : undefined;
  if (!type || !signatures) return [];
  if (signatures.length === 0) {
    if (isKeptAtRunTime(type, undefined, context)) return [];
    const at = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node;
    const isClass = type.getConstructSignatures().length > 0;
    const message = `\`${codeInBrief(node.expression)}\` ${isClass ? 'is a class, which needs `new`' : 'cannot be called'}.`;
    return [{ kind: 'call', at, name, loses: node, message }];
  }
  const check = new ArgumentCheck(context);
  return signatures.every(isDeclaredByPackage) ? fewest(signatures.map((each) => check.against(node, each))) : [];
};

/** Options that say their type. The compiler reports one fault of such an object at most, and none behind `as`. */
export const refusedOptions: CodeRule = (node, context) => {
  const isCastArgument = ts.isAsExpression(node) && isInvocation(node.parent);
  const given = ts.isVariableDeclaration(node) ? node.initializer : isCastArgument && node.expression;
  const { type: annotation } = node as Partial<TypeScript.AsExpression>;
  if (!given || !annotation || !ts.isObjectLiteralExpression(given)) return [];
  const wanted = context.checker.getTypeFromTypeNode(annotation);
  const isOfPackage = ({ declarations = [] }: TypeScript.Symbol) =>
    declarations.some((each) => context.folders.has(each.getSourceFile().fileName));
  if (!armsOf(wanted).some((arm) => arm.getProperties().some(isOfPackage))) return [];
  const problems = new ArgumentCheck(context).misfits(given, wanted);
  // A cast says that what is lacking does not matter.
  return ts.isAsExpression(node) ? problems.filter(({ at }) => !ts.isObjectLiteralExpression(at)) : problems;
};

export const refusedProps: CodeRule = (node, context) => {
  if (!ts.isJsxOpeningLikeElement(node) || /^[a-z]\w*$/.test(node.tagName.getText())) return [];
  const signatures = context.values.of(node.tagName).type?.getCallSignatures() ?? [];
  if (!signatures.every((each) => isDeclaredByPackage(each) && each.parameters.length > 0)) return [];
  const check = new ArgumentCheck(context);
  return fewest(signatures.map((each) => check.misfits(node.attributes, each.getTypeParameterAtPosition(0))));
};

/** `promisify` adds a callback to the arguments, and waits for it for ever if the function takes none. */
export const refusedCallback: CodeRule = (node, { checker, values }) => {
  const [wrapped] = ts.isCallExpression(node) && lastNameOf(node.expression) === 'promisify' ? node.arguments : [];
  const signatures = values.of(wrapped).type?.getCallSignatures() ?? [];
  const takesCallback = (signature: TypeScript.Signature) =>
    !isPromiseType(signature.getReturnType()) ||
    signature.parameters.some((each) =>
      armsOf(checker.getTypeOfSymbol(each)).some((arm) => kindOfType(checker, arm) === 'function'),
    );
  if (!wrapped || signatures.length === 0 || signatures.some(takesCallback)) return [];
  const message = `\`${codeInBrief(wrapped)}\` gives a promise and takes no callback, so \`promisify\` never settles.`;
  return [problemAt(wrapped, message, lastNameOf(wrapped))];
};
