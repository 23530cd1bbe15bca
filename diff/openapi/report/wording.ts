import type { Target } from '../../../schema/changespec.ts';
import { plural, truncate } from '../../../text/words.ts';
import { wordsOfRule } from '../../rules/apply.ts';
import { type DifferenceSubject, type DocumentDifference, EACH_ITEM, EACH_VALUE } from '../compare/difference.ts';
import type { RankedRoute, Ranking } from './ranking.ts';

const LONGEST_FACT = 160;

function isMember(step: string): boolean {
  return step !== EACH_ITEM && step !== EACH_VALUE;
}

/** `route` is given where only one endpoint has the subject. */
export function targetOf({ subject, value }: DocumentDifference, route: RankedRoute | undefined): Target {
  const { endpoint, direction, owners, label } = subject;
  if (endpoint?.kind === 'operation') return { kind: 'operation', method: endpoint.method, path: endpoint.path };
  if (endpoint)
    return {
      kind: 'webhook',
      name: route?.method === 'WEBHOOK' ? route.path : endpoint.path,
      method: route?.method,
      path: route?.path,
    };

  const members = subject.path.filter(isMember);
  const name = members.pop();
  const place = { owners, within: members.length > 0 ? members : undefined, ...route, in: subject.in, direction };
  if (value !== undefined) return { kind: 'value', name: value, member: name, ...place };
  if (name === undefined) return { kind: 'other', name: label, ...place };
  return { kind: owners || subject.in === 'body' || place.within ? 'property' : 'parameter', name, ...place };
}

export function summaryOfDifference(
  difference: DocumentDifference,
  { operations, count, isErrorOnly }: Ranking,
): string {
  const { subject, rule } = difference;
  const says = wordsOfRule(rule, (gap) => truncate(difference[gap] ?? '', LONGEST_FACT));
  const [first] = operations;
  const hasPlace =
    first &&
    !subject.owners &&
    subject.endpoint?.kind !== 'operation' &&
    !(subject.endpoint && first.method === 'WEBHOOK');
  const others = count > 1 ? ` and ${plural(count - 1, 'other')}` : '';
  const place = hasPlace ? ` of ${first.method === 'WEBHOOK' ? 'webhook' : first.method} ${first.path}${others}` : '';
  const thing = nameOf(subject, isErrorOnly);
  return `${thing.charAt(0).toUpperCase()}${thing.slice(1)}${place} ${says}.`;
}

function nameOf(
  { endpoint, direction, owners, path, label, in: location, callback }: DifferenceSubject,
  isErrorOnly: boolean,
): string {
  if (endpoint)
    return endpoint.kind === 'operation' ? `${endpoint.method} ${endpoint.path}` : `webhook \`${endpoint.path}\``;
  const message = isErrorOnly ? 'error' : callback ? `callback \`${callback}\`` : direction;
  if (!owners && path.length === 0) return location === 'body' ? `${message} body` : (label ?? '');
  if (!owners && String(path) === EACH_ITEM) return `each item in the ${message} body`;
  const steps = [...(owners?.slice(0, 1) ?? []), ...path];
  const written = steps.map((step, index) =>
    index === 0 || step === EACH_ITEM ? step : `.${step === EACH_VALUE ? '*' : step}`,
  );
  const name = `\`${written.join('').replace(/^\{\}/, '*')}\``;
  if (owners || location === 'body') return `${message} ${owners && path.length === 0 ? 'schema' : 'field'} ${name}`;
  if (location === 'header') return `${message} header ${name}`;
  return `${location} parameter ${name}`;
}
