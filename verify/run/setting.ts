// A setting is one state of the world around the application. The search varies it until the sites execute.

import type { Hint, Json, World } from '../../languages/protocol.ts';
import type { Webhooks } from '../../schema/provider.ts';
import type { TypeGraph } from '../../schema/type-graph.ts';
import { choiceKey, isJsonObject } from '../payloads/generate.ts';
import { describePath, describeValue } from '../verdict/describe.ts';
import { eventTypeLike } from './event-types.ts';

export interface Setting extends Omit<World, 'secret'> {
  /** The webhook that is delivered. Without one, the request is an ordinary user's. */
  eventType?: string;
  /** Payload values, by member name. */
  values: Record<string, Json>;
  /** The same for members that only the new side has. */
  added?: Record<string, Json>;
  /** A secret that the code holds as a literal. */
  secret?: string;
  /** How to sign, where the catalog does not say. */
  scheme?: Webhooks;
  sparse?: boolean;
  snakeCase?: boolean;
  wrapped?: boolean;
  shortcuts?: boolean;
  renamed?: boolean;
  /** The baseline has the new members beside the old. */
  both?: boolean;
  /** The repository's own version of the SDK runs. */
  installed?: boolean;
}

export const PLAIN_SETTING: Setting = { branch: 'found', choices: {}, env: {}, values: {} };

interface Member {
  name: string;
  /** Under which the generator looks for a chosen value. */
  key: string;
  value: Json;
}

function membersOf(holder: Json, parent = ''): Member[] {
  if (Array.isArray(holder)) return holder.flatMap((item) => membersOf(item, parent));
  const entries = isJsonObject(holder) ? Object.entries(holder) : [];
  return entries.flatMap(([name, value]) => [{ name, key: choiceKey(name, parent), value }, ...membersOf(value, name)]);
}

/** Turns hints into settings. `served` has the payloads of the run that gave the hints. */
export function steering(setting: Setting, served: Json[], graph: TypeGraph) {
  const members = membersOf(served);
  return ({ subject, key, seen, wanted }: Hint): Setting | undefined => {
    if (subject === 'standIn') return { ...setting, choices: { ...setting.choices, [key]: wanted } };
    if (subject === 'env')
      return { ...setting, env: { ...setting.env, [key]: wanted === null ? null : String(wanted) } };
    if (subject === 'secret') return setting.eventType ? { ...setting, secret: String(wanted) } : undefined;
    if (seen === setting.eventType) {
      const eventType = typeof wanted === 'string' ? eventTypeLike(graph, wanted) : undefined;
      return eventType === undefined ? undefined : { ...setting, eventType };
    }
    const isSeen = (value: Json) => value === seen || (isJsonObject(seen) && isJsonObject(value));
    // A value that was copied into a variable is known only by being unlike any other.
    const isDistinct = typeof seen === 'string' ? seen.length > 2 : typeof seen === 'number' && seen > 100;
    const member =
      members.find(({ name, value }) => name === key && isSeen(value)) ??
      members.find(({ value }) => isDistinct && isSeen(value));
    return member && { ...setting, values: { ...setting.values, [member.key]: wanted } };
  };
}

const FLAGS = {
  sparse: 'optional members of payloads are empty',
  snakeCase: 'payloads are in snake case',
  wrapped: 'answers hold their object under `data`',
  shortcuts: 'objects also have the members of their first item, which their types omit',
  both: 'old payloads also have the new members',
  secret: "webhooks are signed with the secret in the application's code",
  scheme: "webhooks are signed in the way that the application's code checks",
  middleware: "the application's own middleware runs first",
} as const;

export function describeSetting(setting: Setting): string[] {
  const list = (values: Record<string, Json>, name: (key: string) => string) =>
    Object.entries(values).map(
      ([key, value]) => `${name(key)} is ${isJsonObject(value) && !value.$ ? 'expanded' : describeValue(value)}`,
    );
  return [
    ...(setting.branch === 'missing' ? ['look-ups find no row'] : []),
    ...list(setting.choices, describePath),
    ...list(setting.env, (name) => `the variable ${name}`),
    ...list(setting.values, (name) => `the payload's ${name}`),
    ...list(setting.added ?? {}, (name) => `the new payload's ${name}`),
    ...Object.entries(FLAGS).flatMap(([flag, text]) => (setting[flag as keyof typeof FLAGS] ? text : [])),
  ];
}
