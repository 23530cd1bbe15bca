// What a listener gets, where its type depends on the event's name and the compiler did not see the emitter's type.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';

/**
 * For `on<K extends keyof Events>(event: K, listener: (...given: Events[K]) => void)`, and for the forms with
 * `listener: Events[K]` and `(given: Events[K]) => void`. Undefined for any other.
 */
export function eventArgumentOf(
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
