// What the application keeps in its own memory. A value that is lost there is lost all the same.
import { recordExcept } from './record.ts';
import { isSdk } from './sdk.ts';
import { trace, type WatchedState } from './trace.ts';

/** What starts out larger is a table of constants. */
const MOST_LENGTH = 4000;

/** Notes a variable or field that outlives the call, because it was made while the application set itself up. */
export function keep<Value>(value: Value, name: string, read: () => unknown = () => value): Value {
  if (trace().settingUp > 0) trace().kept.add({ name, read });
  return value;
}

function snapshot({ read }: WatchedState): string {
  try {
    return JSON.stringify(trace().setUp(() => recordExcept(read(), isSdk)));
  } catch {
    return 'null';
  }
}

/** Setting up is over for all that has been kept so far. */
export function rememberKept(): void {
  const { kept } = trace();
  for (const variable of kept) {
    variable.before ??= snapshot(variable);
    if (variable.before.length > MOST_LENGTH) kept.delete(variable);
  }
}

/** Each that has changed since becomes an assignment among the effects. Making a client on first use is no change. */
export function recordKept(): void {
  for (const variable of [...trace().kept]) {
    const after = snapshot(variable);
    if (variable.before === undefined || after === variable.before) continue;
    if (/^\{"\$":"(standIn|opaque|function)"/.test(after)) continue;
    trace().effects.push({ kind: 'call', name: `${variable.name} =`, arguments: [JSON.parse(after)] });
  }
}
