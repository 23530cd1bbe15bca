// JavaScript often passes a value of which nothing is known. It worked with the old release, so it is of a kind that
// the old release takes. The call breaks if the new release takes none of those kinds there.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInvocation, lastNameOf, memberReadBy, nodesOf, writtenName } from '../application/syntax.ts';
import { isDeclaredByPackage } from '../rules/arguments.ts';
import type { Inspection } from '../rules/inspection.ts';
import { valueGivenBy } from '../rules/objects.ts';
import { armsOf, kindOfType, signaturesFor } from '../rules/type-facts.ts';
import { codeInBrief, kindInWords } from '../rules/wording.ts';
import { originalOf } from './originals.ts';
import type { BothSides, FoundProblem } from './sides.ts';

type Node = TypeScript.Node;
type Call = TypeScript.CallExpression | TypeScript.NewExpression;

/** An argument, or an option inside it, which `keys` lead to. */
interface GivenValue {
  value: Node;
  position: number;
  keys: string[];
}

/** Where the old release took several kinds, or has no types, these names say which one is meant. */
const KIND_BY_NAME: [RegExp, string][] = [
  [/^(?:cb|done)$|callback$/i, 'function'],
  [/(?:^|[_.])ur[il]$|[a-z]U(?:r[il]|R[IL])$|_UR[IL]$/, 'string'],
];
/** JavaScript turns these into each other. */
const isPrimitive = (kind: string) => !['object', 'list', 'function'].includes(kind);

/** `url` for `url`, `settings.url` and `settings.get("url")`. */
function nameOf(value: Node): string {
  const key = ts.isCallExpression(value) ? value.arguments[0] : memberReadBy(value);
  return (key && ts.isStringLiteralLike(key) ? key.text : lastNameOf(value)) ?? '';
}

function untypedValuesIn(given: GivenValue, side: Inspection): GivenValue[] {
  const { value, keys } = given;
  if (!ts.isObjectLiteralExpression(value)) {
    const isLeftOut = value.kind === ts.SyntaxKind.NullKeyword || value.getText() === 'undefined';
    const { checker, values } = side.context;
    const { type } = values.of(value);
    const isKnown = type && armsOf(type).every((arm) => kindOfType(checker, arm));
    return isLeftOut || isKnown ? [] : [given];
  }
  return value.properties.flatMap((member) => {
    const [key, inner] = [writtenName(member.name), valueGivenBy(member)];
    return key !== undefined && inner ? untypedValuesIn({ ...given, value: inner, keys: [...keys, key] }, side) : [];
  });
}

/** What any overload takes in that place. Empty where that is not known. */
function kindsTaken(call: Call, { position, keys }: GivenValue, { context: { checker, values } }: Inspection) {
  const { type } = values.of(call.expression);
  const signatures = (type && signaturesFor(checker, type, call)) ?? [];
  if (!signatures.every(isDeclaredByPackage)) return [];
  const armsWanted = (declared: TypeScript.Type) => armsOf(checker.getBaseConstraintOfType(declared) ?? declared);
  let arms = signatures
    .filter((each) => position < each.parameters.length || (each.declaration && ts.hasRestParameter(each.declaration)))
    .flatMap((each) => armsWanted(each.getTypeParameterAtPosition(position)));
  for (const key of keys) {
    if (arms.some((arm) => kindOfType(checker, arm) === undefined || arm.getStringIndexType())) return [];
    const options = arms.flatMap((arm) => (kindOfType(checker, arm) === 'object' && arm.getProperty(key)) || []);
    arms = options.flatMap((option) => armsWanted(checker.getTypeOfSymbol(option)));
  }
  const kinds = arms.map((arm) => kindOfType(checker, arm));
  return kinds.every((kind) => kind !== undefined) ? [...new Set(kinds)] : [];
}

function problemWith(call: Call, given: GivenValue, { old, next }: BothSides): FoundProblem[] {
  const after = kindsTaken(call, given, next);
  const original = after.length > 0 ? (originalOf(call, old) as Call | undefined) : undefined;
  const { value, position, keys } = given;
  // A patch may have put another value in this place.
  if (!original?.arguments?.[position]?.getText().includes(value.getText())) return [];
  const taken = kindsTaken(original, given, old);
  const [, meant = ''] = KIND_BY_NAME.find(([pattern]) => pattern.test(nameOf(value))) ?? [];
  const isByNameAlone = meant !== '' && old.isUntyped;
  const before = isByNameAlone || taken.includes(meant) ? [meant] : taken;
  const isStillTaken = (kind: string) =>
    after.includes(kind) ||
    (isPrimitive(kind) && after.some(isPrimitive)) ||
    (kind === 'object' && after.includes('function'));
  if (before.length === 0 || before.some(isStillTaken)) return [];
  const name = keys.at(-1);
  const [was, is] = [before, after].map((kinds) => kinds.map(kindInWords).join(' or '));
  const message = `\`${name ?? codeInBrief(call.expression)}\` took ${was} here, and now takes ${is}.`;
  return [{ kind: 'argument', at: value, subject: call, name, message, isDoubt: isByNameAlone || undefined }];
}

export function refusedUntypedArguments(files: TypeScript.SourceFile[], sides: BothSides): FoundProblem[] {
  const { next } = sides;
  const calls = files.flatMap((file) => nodesOf(file).filter(isInvocation).filter(next.carriersIn(file)));
  return calls
    .filter((call) => !call.arguments?.some(ts.isSpreadElement))
    .flatMap((call) =>
      (call.arguments ?? [])
        .flatMap((value, position) => untypedValuesIn({ value, position, keys: [] }, next))
        .flatMap((given) => problemWith(call, given, sides)),
    );
}
