// Recorded values, effects and outcomes as short text for a report.

import type { Effect, Failure, Outcome, Recorded } from '../../languages/protocol.ts';
import { AWAITED } from '../../languages/world.ts';
import { truncate } from '../../text/words.ts';
import { isJsonObject } from '../payloads/generate.ts';
import { CHANGED_MEMBERS } from '../payloads/pair.ts';
import { parsedJson } from '../payloads/requests.ts';
import { recordedTagOf } from './values.ts';

const VALUE_LENGTH = 120;
const EFFECT_LENGTH = 400;

/** `@prisma/client.PrismaClient().user.update` gives `PrismaClient().user.update`. */
export function describePath(path: string): string {
  return path.replaceAll(AWAITED, '').replace(/^[@\w/-]+\.(?=\w+\(.*\.)/, '');
}

function text(value: Recorded | undefined): string {
  if (value === undefined) return 'absent';
  if (Array.isArray(value)) return `[${value.map(text).join(', ')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const tag = recordedTagOf(value);
  if (tag === 'date') return value.value === null ? 'Invalid Date' : `Date(${value.value})`;
  if (tag === 'standIn') return `<${describePath(String(value.value)).split('.').slice(-2).join('.')}>`;
  if (tag) return String(value.value ?? tag);
  const members = Object.entries(value).filter(([key]) => key !== CHANGED_MEMBERS);
  return `{${members.map(([key, member]) => `${key}: ${text(member)}`).join(', ')}}`;
}

export function describeValue(value: Recorded | undefined): string {
  return truncate(text(value), VALUE_LENGTH);
}

export function describeName({ kind, name }: Effect): string {
  return kind === 'http' ? name : describePath(name);
}

export function describeEffect(effect: Effect): string {
  const values = effect.arguments.map(text).join(', ');
  const name = describeName(effect);
  return truncate(
    effect.kind === 'http' || name.endsWith('=') ? `${name} ${values}`.trim() : `${name}(${values})`,
    EFFECT_LENGTH,
  );
}

export function describeFailure({ name, message }: Failure): string {
  return truncate([name, message].filter(Boolean).join(': ').replace(/\s+/g, ' ').replace(/\.$/, ''), 200);
}

export function describeOutcome(outcome: Outcome): string {
  switch (outcome.kind) {
    case 'returned':
      return recordedTagOf(outcome.value) === 'undefined' ? 'returned' : `returned ${describeValue(outcome.value)}`;
    case 'responded': {
      const { status, body, location } = outcome;
      const shown = location ?? (typeof body === 'string' ? (parsedJson(body) ?? body) : body);
      return `responded ${status}${shown ? ` ${describeValue(shown)}` : ''}`;
    }
    case 'threw':
      return `threw ${describeFailure(outcome.error)}`;
    case 'incomplete':
      return `stopped: ${outcome.reason}`;
  }
}
