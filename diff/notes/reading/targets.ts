// Turns the names in a statement into the targets of a ChangeSpec.
import type { Replacement, Target } from '../../../schema/changespec.ts';
import { isModelId, operationOf } from '../model/names.ts';
import type { NoteFact } from '../model/notes.ts';
import type { Statement } from './statements.ts';
import type { Noun } from './vocabulary.ts';

const MEMBER_PATH = /^[A-Za-z_$][\w$]*(?:\[\])?(?:\.[A-Za-z_$][\w$]*(?:\[\])?)*$/;
const HOST_OR_FILE = /\.(?:com|io|org|net|py|[cm]?[jt]s|md|ya?ml|txt)$/;
const MOST_FACTS = 500;

/** `aboutModels` says that the entry or its heading speaks of models, so that `name-1` is a model's id. */
export function noteFactsOf(statement: Statement, aboutModels: boolean): NoteFact[] {
  const { action, subjects, replacements } = statement;
  const facts: NoteFact[] = [];
  for (const [index, subject] of subjects.entries()) {
    for (const target of facts.length < MOST_FACTS ? targetsOf(subject, statement, aboutModels) : []) {
      // One name after several is their replacement only where values are concerned.
      const paired = subjects.length === replacements.length ? replacements[index] : undefined;
      const shared = subjects.length === 1 || target.kind === 'value' ? replacements : [];
      facts.push({ action, target, replacement: replacementOf(paired ? [paired] : shared, target) });
    }
  }
  return facts;
}

function targetsOf(written: string, statement: Statement, aboutModels: boolean): Target[] {
  const { noun, owners, ownerNoun, retiring } = statement;
  const name = written.replace(/^["']|["']$/g, '');
  const operation = operationOf(name);
  if (operation) return [{ kind: 'operation', ...operation }];
  const isId = isModelId(name) && (aboutModels || (/\d/.test(name) && (retiring || /-.*-/.test(name))));
  // A capitalised "model" is a class, as in a data model.
  if (isId || (noun === 'model' && retiring && /^[a-z]\S*$/.test(name))) return [{ kind: 'value', name }];
  if (noun === 'event' && name.includes('.')) return [{ kind: 'webhook', name }];
  if (noun === 'value' || ownerNoun === 'value') return valueTargets(name, owners);

  const path = memberPath(name);
  if (!path) return [{ kind: noun === 'parameter' ? 'parameter' : 'other', name }];
  const called = noun === 'method' || name.endsWith(')');
  if (owners.length === 0 || /^[A-Z].*\./.test(path)) return [standaloneTarget(path, noun, called)];
  return groupOwners(
    owners.flatMap((owner) => ownedTarget(owner, path, noun, called) ?? []),
    { kind: 'other', name },
  );
}

/** `Owner#member(arguments)` as Owner.member. */
function memberPath(name: string): string | undefined {
  const path = name
    .replace(/\([^()]*\)$/, '')
    .replace(/#|::/g, '.')
    .replace(/^\./, '');
  return MEMBER_PATH.test(path) && !HOST_OR_FILE.test(path) ? path : undefined;
}

/** Types are capitalised and members are not: `Billing.Alert.filter.id` is `filter.id` of `Billing.Alert`. */
function splitOwner(path: string): { owner: string; members: string[] } {
  const parts = path.replaceAll('[]', '').split('.');
  const typeEnd = parts.findLastIndex((part) => /^[A-Z]/.test(part)) + 1;
  return { owner: parts.slice(0, typeEnd).join('.'), members: parts.slice(typeEnd) };
}

function memberTarget(kind: Target['kind'], owner: string, members: string[]): Target {
  return {
    kind,
    name: members.at(-1),
    owners: owner ? [owner] : undefined,
    within: members.length > 1 ? members.slice(0, -1) : undefined,
    direction: /Params|Request$/.test(owner) ? 'request' : undefined,
  };
}

function standaloneTarget(path: string, noun: Noun | undefined, called: boolean): Target {
  const { owner, members } = splitOwner(path);
  if (owner && members.length > 0) return memberTarget(called ? 'symbol' : 'property', owner, members);
  if (noun === 'property' || noun === 'parameter') return memberTarget(noun, '', path.split('.'));
  const parts = path.split('.');
  return memberTarget('symbol', parts.slice(0, -1).join('.'), parts.slice(-1));
}

function ownedTarget(owner: string, path: string, noun: Noun | undefined, called: boolean): Target | undefined {
  const members = path.replaceAll('[]', '').split('.');
  const operation = operationOf(/^\w+\//.test(owner) ? `/${owner}` : owner);
  if (operation) return { ...memberTarget(noun === 'parameter' ? noun : 'property', '', members), ...operation };
  const ownerPath = memberPath(owner);
  if (!ownerPath) return undefined;
  const outer = splitOwner(ownerPath);
  if (owner.endsWith(')') || (noun === 'parameter' && outer.members.length > 0 && !/Params/.test(owner))) {
    return { ...memberTarget('parameter', outer.owner, members), member: outer.members.at(-1) };
  }
  const kind = called ? 'symbol' : 'property';
  return outer.owner
    ? memberTarget(kind, outer.owner, [...outer.members, ...members])
    : memberTarget(kind, ownerPath, members);
}

/** A value that belongs to no named member would match any string, so it is no `value` target. */
function valueTargets(name: string, owners: string[]): Target[] {
  const targets = owners.flatMap((written): Target[] => {
    const { owner, members } = splitOwner(memberPath(written) ?? '');
    return owner ? [{ ...memberTarget('value', owner, members), name, member: members.at(-1) }] : [];
  });
  return groupOwners(targets, { kind: 'other', name });
}

/** Targets that differ only in their owner are one target. */
function groupOwners(targets: Target[], otherwise: Target): Target[] {
  const groups = new Map<string, Target>();
  for (const { owners, ...target } of targets) {
    const key = JSON.stringify(target);
    const group = groups.get(key);
    if (group) group.owners?.push(...(owners ?? []));
    else groups.set(key, { ...target, owners });
  }
  return groups.size > 0 ? [...groups.values()] : [otherwise];
}

/** Of several candidates, the one under the target's own owner, made relative to it. */
function replacementOf(candidates: string[], { owners = [] }: Target): Replacement | undefined {
  const relative = owners.flatMap((owner) => {
    return candidates.filter((name) => name.startsWith(`${owner}.`)).map((name) => name.slice(owner.length + 1));
  });
  const path = (relative[0] ?? candidates[0])?.replace(/\([^()]*\)$|\*$/, '');
  return path ? { path, cardinality: path.includes('[]') ? 'many' : 'one' } : undefined;
}
