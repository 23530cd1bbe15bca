// What a callback or a listener is given, where the compiler saw the function that takes it as `any`.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { overloadsFor } from './overloads.ts';
import { signaturesFor, writtenConstant } from './type-facts.ts';

/**
 * For `on<K extends keyof Events>(event: K, listener: (...given: Events[K]) => void)`, and for the forms with
 * `listener: Events[K]` and `(given: Events[K]) => void`. Undefined for any other.
 */
function eventArgumentOf(
  checker: TypeScript.TypeChecker,
  listener: TypeScript.Type,
  event: string,
  position: number,
): TypeScript.Type | undefined {
  const ofEvent = (type: TypeScript.Type) => {
    const isKeyed = type.flags & ts.TypeFlags.IndexedAccess;
    const entry = isKeyed ? (type as TypeScript.IndexedAccessType).objectType.getProperty(event) : undefined;
    return entry && checker.getTypeOfSymbol(entry);
  };
  const whole = ofEvent(listener);
  if (whole) return whole.getCallSignatures()[0]?.getTypeParameterAtPosition(position);
  const [parameter] = listener.getCallSignatures()[0]?.parameters ?? [];
  const given = parameter && ofEvent(checker.getTypeOfSymbol(parameter));
  if (!given || !checker.isTupleType(given)) return position === 0 ? given : undefined;
  return checker.getTypeArguments(given as TypeScript.TypeReference)[position];
}

/** One for each overload that may apply. The callback is the call's argument at `index`, and is given this at `position`. */
export function callbackArgumentTypes(
  checker: TypeScript.TypeChecker,
  callee: TypeScript.Type,
  call: TypeScript.CallExpression | TypeScript.NewExpression,
  { index, position }: { index: number; position: number },
): TypeScript.Type[] {
  const resolved = checker.getResolvedSignature(call);
  const signatures = resolved?.declaration
    ? [resolved]
    : overloadsFor(checker, signaturesFor(checker, callee, call) ?? [], call);
  const listeners = signatures.map((each) => each.getTypeParameterAtPosition(index).getNonNullableType());
  const event = writtenConstant(call.arguments?.[0] ?? call);
  const [listener] = listeners;
  const ofEvent = listener && typeof event === 'string' && eventArgumentOf(checker, listener, event, position);
  if (ofEvent) return [ofEvent];
  return listeners.flatMap((each) => each.getCallSignatures()).map((each) => each.getTypeParameterAtPosition(position));
}
