// How a value misfits the type that is wanted of it. Only what shows at run time counts: a key that is ignored or
// lacking, a constant that is not allowed, or a value of another kind.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { plural } from '../../../../text/words.ts';
import { lastNameOf, returnedBy, writtenName } from '../application/syntax.ts';
import { namesLike } from './members.ts';
import { valueGivenBy } from './objects.ts';
import type { CodeProblem, RuleContext } from './problem.ts';
import { allowsConstant, armsOf, isOpenType, kindOfType, writtenConstant } from './type-facts.ts';
import { codeInBrief, kindInWords, typeInWords } from './wording.ts';

type Node = TypeScript.Node;
type Type = TypeScript.Type;
type Keyed = TypeScript.ObjectLiteralExpression | TypeScript.JsxAttributes;
/** `depth` is how far inside an argument it is. */
type Misfit = CodeProblem & { depth: number };

const MOST_DEPTH = 6;
/** The framework takes these, and not the component. */
const RESERVED_PROP = /^(?:key|ref|children)$|-/;

function misfitAt(at: Node, depth: number, message: string, name?: string): Misfit {
  return { kind: 'argument', at, depth, message, name };
}

/** Of several overloads or arms, the one that the code comes closest to. The deeper a misfit, the more fits around it. */
export function closestAttempt(attempts: Misfit[][]): Misfit[] {
  const distance = (misfits: Misfit[]) => misfits.reduce((sum, { depth }) => sum + 10 ** -depth, 0);
  return attempts.reduce((best, each) => (distance(each) < distance(best) ? each : best), attempts[0] ?? []);
}

export class ArgumentCheck {
  /** `chosen` stands alone for an argument that may be one of several objects. */
  constructor(
    private readonly context: RuleContext,
    private readonly chosen?: Node,
  ) {}

  misfits(argument: Node, declared: Type, depth = 0): Misfit[] {
    const { checker, values, objects } = this.context;
    const wanted = checker.getBaseConstraintOfType(declared) ?? declared;
    const arms = armsOf(wanted);
    const kinds = arms.map((arm) => kindOfType(checker, arm));
    if (depth > MOST_DEPTH || arms.length === 0 || kinds.includes(undefined)) return [];
    const literal = values.literalOf(argument);
    const key = writtenName((argument.parent as Partial<TypeScript.PropertyAssignment>).name);
    const { type } = values.of(argument);
    const given = type ? armsOf(type).map((arm) => kindOfType(checker, arm)) : [];
    const written: Keyed[] = ts.isJsxAttributes(literal) ? [literal] : objects.at(argument);
    // A function is an object too.
    const fits = (kind: string | undefined) =>
      kind === undefined ||
      kinds.includes(kind) ||
      (written.length === 0 && kind === 'object' && kinds.includes('function'));
    if (given.length > 0 && !given.some(fits)) {
      const message = `${key ? `\`${key}\`` : 'The argument'} must be ${typeInWords(checker, wanted)}, and is ${kindInWords(given[0])}.`;
      return [misfitAt(argument, depth, message, key)];
    }
    const constant = writtenConstant(literal);
    // A type that allows one value only, such as the newest API version, is stricter than what runs.
    if (constant !== undefined && arms.length > 1 && !allowsConstant(checker, wanted, constant)) {
      const message = `${JSON.stringify(constant)} is not among the values of ${typeInWords(checker, wanted)}.`;
      return [misfitAt(argument, depth, message, String(constant))];
    }
    const ofKind = (kind: string) => arms.filter((_, index) => kinds[index] === kind);
    if (ts.isArrayLiteralExpression(literal))
      return closestAttempt(ofKind('list').map((list) => this.#elements(literal, list, depth)));
    if (ts.isFunctionLike(literal))
      return closestAttempt(ofKind('function').map((arm) => this.#results(literal, arm, depth)));
    const chosen = written.filter((each) => each === this.chosen);
    return (chosen.length > 0 ? chosen : written).flatMap((each) =>
      this.#keys(each, ofKind('object'), depth + 1, each === argument),
    );
  }

  #elements({ elements }: TypeScript.ArrayLiteralExpression, list: Type, depth: number): Misfit[] {
    const wanted = list.getNumberIndexType();
    return elements.flatMap((each) =>
      wanted && !ts.isSpreadElement(each) ? this.misfits(each, wanted, depth + 1) : [],
    );
  }

  /** The options that a callback gives back. Any other result is often one that nobody reads. */
  #results(callback: Node, declared: Type, depth: number): Misfit[] {
    const { checker, values } = this.context;
    const options = returnedBy(callback).filter((each) => ts.isObjectLiteralExpression(values.literalOf(each)));
    return closestAttempt(
      declared.getCallSignatures().map((signature) => {
        const wanted = checker.getAwaitedType(signature.getReturnType());
        return wanted ? options.flatMap((each) => this.misfits(each, wanted, depth + 1)) : [];
      }),
    );
  }

  /** An object that has a name may be given more keys before it is passed, so only one written in place can lack any. */
  #keys(literal: Keyed, arms: Type[], depth: number, isInPlace: boolean): Misfit[] {
    const { checker, objects } = this.context;
    const isMarkup = ts.isJsxAttributes(literal);
    const named = objects.membersOf(literal).flatMap((member) => {
      const name = writtenName(member.name);
      return name === undefined || (isMarkup && RESERVED_PROP.test(name)) ? [] : { member, name };
    });
    const isComplete =
      isInPlace && !isMarkup && literal.properties.every(({ name }) => writtenName(name) !== undefined);
    const takes = (arm: Type, name: string) => isOpenType(checker, arm) || arm.getProperty(name) !== undefined;
    const ignored = named
      .filter(({ name }) => arms.length > 0 && !arms.some((arm) => takes(arm, name)))
      .map(({ member, name }) => {
        const suggestions = namesLike(
          name,
          arms.flatMap((arm) => arm.getProperties()),
        );
        return {
          ...misfitAt(member, depth, `\`${name}\` is not among the options that are taken here.`, name),
          suggestions,
        };
      });
    const possible = arms.filter(
      (arm) => !named.some(({ member, name }) => this.#rulesOut(arm, name, valueGivenBy(member))),
    );
    // An arm that takes none of the keys would have nothing against them.
    const meant = possible.filter((arm) => named.some(({ name }) => takes(arm, name)));
    const attempts = ([meant, possible].find(({ length }) => length > 0) ?? arms).map((arm) => {
      const lacking = arm
        .getProperties()
        .filter((each) => isComplete && this.#isRequired(each) && !named.some(({ name }) => name === each.name))
        .map(({ name }) => misfitAt(literal, depth, `\`${name}\` is required, and is not given.`, name));
      const wrong = named.flatMap(({ member, name }) => {
        const [property, value] = [arm.getProperty(name), valueGivenBy(member)];
        return property && value ? this.misfits(value, checker.getTypeOfSymbol(property), depth) : [];
      });
      return [...lacking, ...wrong];
    });
    return [...ignored, ...closestAttempt(attempts)];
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

  against(call: TypeScript.CallExpression | TypeScript.NewExpression, signature: TypeScript.Signature): Misfit[] {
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
        ? [
            misfitAt(
              at,
              0,
              `\`${codeInBrief(call.expression)}\` takes ${most}, so the one after that is ignored.`,
              name,
            ),
          ]
        : []),
      ...(lacking
        ? [misfitAt(at, 0, `The argument \`${lacking.name.getText()}\` is required, and is not given.`, name)]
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
