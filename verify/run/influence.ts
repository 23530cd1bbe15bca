// Equal behaviour proves a read safe only if its value could have shown. Otherwise it may be lost out of sight.
import type { FileSource } from '../../checkout/files.ts';
import { isWithdrawn } from '../payloads/targets.ts';
import type { PlannedSite } from './plan.ts';

const DECLARED = /^(?:(?:const|let|var) )?(\w+)\s*(?::[^=]+)?=/;
const DESTRUCTURED = /(\w+)\s*(?:=.*)?$/;

/** Whether a site reads what is withdrawn, other than as a fallback, into something that the code then uses. */
export function mustShow(
  { kind, change, migrated, file, expression, statement }: PlannedSite,
  source: FileSource,
): boolean {
  if (migrated || !isWithdrawn(change) || (kind !== 'read' && kind !== 'destructured-read')) return false;
  const text = source.read(file) ?? '';
  const rest = text.slice(statement.start, expression.start) + text.slice(expression.end, statement.end);
  if (/^(void )?;?$/.test(rest)) return false;
  const [{ start, end }, pattern] = kind === 'read' ? [statement, DECLARED] : [expression, DESTRUCTURED];
  const variable = pattern.exec(text.slice(start, end))?.[1];
  return !variable || new RegExp(String.raw`(?<![^.]\.)\b${variable}\b`).test(text.slice(0, start) + text.slice(end));
}
