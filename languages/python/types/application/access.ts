// Importing a module, and reading a member of a value.
import { isProperty } from '../../../../diff/sdk/python/declarations.ts';
import { lastPart } from '../../../../diff/sdk/python/expression.ts';
import { type Defined, isClass, type PythonModule } from '../../../../diff/sdk/python/modules.ts';
import type { Span } from '../../../places.ts';
import { CONSTRUCTOR } from '../../../tree.ts';
import { COLLECTION_METHOD, refusingImport, whyImportable } from '../release/dynamic.ts';
import { pathOfEntity } from '../release/release.ts';
import { memberNamesOf, nearNames } from '../release/successors.ts';
import type { MemberAnswer, SdkObject } from '../release/values.ts';
import type { BodyFrame, Checking } from './frame.ts';
import { methodOfLostResult } from './lost-results.ts';
import type { UseAspect, UseOutcome } from './uses.ts';
import { ANYTHING, behindUse, type Held, type OwnClass, unionOfHeld } from './values.ts';

/** What one option of a value gives. With no `outcome`, the release has no say in it. */
export interface OptionAccess {
  values: Held[];
  outcome?: UseOutcome;
}

export type MemberPurpose = 'read' | 'import' | 'call' | 'write';

export const USE_FITS: UseOutcome = { outcome: 'fits' };
export const LOST_VALUES: Held[] = [{ kind: 'lost' }];

export const brokenOutcome = (message: string, more?: Partial<UseOutcome>): UseOutcome => ({
  outcome: 'broken',
  message,
  ...more,
});

/** Asks each option of a value, records the use, and marks what lies behind a break. */
export function accessEach(
  frame: BodyFrame,
  subject: Held[],
  [span, aspect, name]: [Span, UseAspect, string],
  access: (value: Held) => OptionAccess,
): Held[] {
  const accesses = subject.map((value) => ({ value, ...access(value) }));
  const isProbed = aspect === 'member' && frame.probed.has(name);
  const options = accesses.map(({ value, outcome }): [Held, UseOutcome | undefined] => [value, outcome]);
  const use = frame.recordBest(span, aspect, name, options);
  if (use && isProbed) use.certainty = 'never';
  const origin = use?.outcome === 'broken' && !isProbed ? use.key : undefined;
  return unionOfHeld(
    [],
    ...accesses.map(({ value, values, outcome }) =>
      outcome?.outcome === 'broken' && !origin ? [] : behindUse(value.behind ?? origin, values),
    ),
  );
}

export function importModule(frame: BodyFrame, span: Span, specifier: string): Held[] {
  const { checking } = frame;
  if (!checking.isOfPackage(specifier)) {
    const file = checking.resolver.resolve(frame.file, specifier);
    return file ? [{ kind: 'own-module', file }] : ANYTHING;
  }
  const { release } = checking.members;
  return accessEach(frame, ANYTHING, [span, 'import', lastPart(specifier)], () => {
    const module = release.modules.byName.get(specifier);
    const refusing = module && refusingImport(release, module);
    if (refusing) {
      const message = `In ${release.label}, importing \`${refusing.name}\` raises an error.`;
      return { values: [{ kind: 'lost', path: specifier }], outcome: brokenOutcome(message, { entity: refusing }) };
    }
    if (module) return { values: [{ kind: 'module', module }], outcome: { ...USE_FITS, entity: module } };
    const lack = `${release.label} has no module \`${specifier}\``;
    const why = whyImportable(release, specifier);
    if (why) return { values: ANYTHING, outcome: { outcome: 'unsure', message: `${lack}, but ${why}.` } };
    const suggestions = () => checking.successors?.of(specifier).map(({ path }) => path) ?? [];
    return { values: [{ kind: 'lost', path: specifier }], outcome: brokenOutcome(`${lack}.`, { suggestions }) };
  });
}

/** What the code would hold once it is pointed at the likeliest successor of a name. */
export function successorValues({ successors, members }: Checking, path: string): Held[] {
  const [successor] = successors?.of(path) ?? [];
  // A function with another name is too weak a guess to judge arguments by.
  const isLikely = isClass(successor?.entity) || successor?.entity.name === lastPart(path);
  return isLikely && successor?.entity.kind === 'defined'
    ? members.valuesOf(successor.entity)
    : [{ kind: 'lost', path }];
}

export function refusalOf(checking: Checking, entity: Defined): UseOutcome {
  const suggestions = () => checking.successors?.of(pathOfEntity(entity)).map(({ path }) => path) ?? [];
  const message = `In ${checking.members.release.label}, \`${entity.name}\` only raises an error that says that it is gone.`;
  return brokenOutcome(message, { entity, suggestions });
}

export function readMember(
  frame: BodyFrame,
  subject: Held[],
  span: Span,
  name: string,
  purpose: MemberPurpose,
): Held[] {
  const options = subject.length > 0 ? subject : ANYTHING;
  const aspect = purpose === 'import' ? 'import' : 'member';
  return accessEach(frame, options, [span, aspect, name], (value) => {
    const access = memberOf(frame, value, name, purpose);
    return subject.length > 0 ? access : { values: access.values.filter(({ kind }) => kind !== 'other') };
  });
}

function memberOf(frame: BodyFrame, value: Held, name: string, purpose: MemberPurpose): OptionAccess {
  const { checking } = frame;
  switch (value.kind) {
    case 'module':
      return memberOfModule(checking, value.module, name, purpose);
    case 'class':
    case 'instance':
      return memberOfObject(checking, value, name, purpose);
    case 'stub':
      return { values: LOST_VALUES, outcome: refusalOf(checking, value.entity) };
    case 'sequence':
    case 'mapping':
      return memberOfCollection(checking, name, value.kind === 'mapping' ? 'dictionary' : 'list or an iterator');
    case 'lost':
      if (value.path) return { values: successorValues(checking, `${value.path}.${name}`) };
      return {
        values: [{ kind: 'lost', field: name }],
        outcome:
          value.field && purpose === 'call' ? methodOfLostResult(checking.members, value.field, name) : undefined,
      };
    case 'own-module':
      return { values: memberOfOwnModule(checking, value.file, name) };
    case 'own-class':
    case 'own-instance':
    case 'super':
      return memberOfOwnClass(checking, value, name, purpose);
    case 'release-test':
      return { values: [value] };
    default: {
      // An object that cannot be told, such as a row of a database, is taken for one of those that have this name.
      const kept = value.kind === 'other' || value.kind === 'unread' ? checking.attributes.get(name) : undefined;
      return { values: [...(kept ?? []), ...(value.kind === 'unread' ? [value] : ANYTHING)] };
    }
  }
}

function accessOf(
  answer: MemberAnswer,
  lack: string,
  purpose: MemberPurpose,
  absent: Partial<UseOutcome>,
): OptionAccess {
  if (answer.is === 'present') return { values: answer.values, outcome: { ...USE_FITS, entity: answer.entity } };
  if (answer.is === 'dynamic' && !(answer.noMethod && purpose === 'call')) {
    const message = `${lack} that can be seen, but ${answer.why}.`;
    return { values: ANYTHING, outcome: { ...absent, outcome: 'unsure', message } };
  }
  const message = purpose === 'write' ? `${lack}, so setting it has no effect.` : `${lack}.`;
  const needsOldFit = purpose === 'write' || answer.is === 'dynamic';
  return { values: LOST_VALUES, outcome: brokenOutcome(message, { ...absent, needsOldFit }) };
}

function memberOfModule(checking: Checking, module: PythonModule, name: string, purpose: MemberPurpose): OptionAccess {
  const { members, successors } = checking;
  const path = `${module.name}.${name}`;
  const answer = members.ofModule(module, name);
  const lack = `In ${members.release.label}, the module \`${module.name}\` has no \`${name}\``;
  const suggestions = () => successors?.of(path).map((successor) => successor.path) ?? [];
  const access = accessOf(answer, lack, purpose, { entity: module, suggestions });
  if (answer.is === 'absent') return { ...access, values: successorValues(checking, path) };
  return /^_*version(?:_info)?_*$/i.test(name) ? { ...access, values: [{ kind: 'release-test' }] } : access;
}

function memberOfObject(checking: Checking, object: SdkObject, name: string, purpose: MemberPurpose): OptionAccess {
  const { members } = checking;
  const { release } = members;
  if (object.kind === 'instance' && release.lineageOf(object.type).flavour === 'dictionary') {
    return memberOfCollection(checking, name, 'dictionary');
  }
  const lack = `In ${release.label}, \`${object.type.name}\` has no \`${name}\``;
  const suggestions = () => nearNames(name, memberNamesOf(release, object.type));
  const access = accessOf(members.ofObject(object, name), lack, purpose, { entity: object.type, suggestions });
  const entity = access.outcome?.entity;
  if (entity?.kind !== 'defined' || entity.declaration.kind !== 'function' || object.kind === 'class') return access;
  const form = isProperty(entity.declaration) ? 'property' : 'method';
  if (form === 'property' && entity.declaration.refuses)
    return { values: LOST_VALUES, outcome: refusalOf(checking, entity) };
  // A property that gives an object of the release is judged by whether that can be called.
  const isOdd = form === 'method' ? purpose === 'read' : purpose === 'call' && access.values[0]?.kind !== 'instance';
  const message = `In ${release.label}, \`${name}\` is a ${form}, and this code ${form === 'method' ? 'does not call' : 'calls'} it.`;
  return { ...access, outcome: { ...USE_FITS, entity, form, ...(isOdd && { message }) } };
}

function memberOfCollection({ members }: Checking, name: string, what: string): OptionAccess {
  const message = `In ${members.release.label}, this is a ${what}, which has no \`${name}\`.`;
  return {
    values: ANYTHING,
    outcome: COLLECTION_METHOD.test(name) ? USE_FITS : brokenOutcome(message, { needsOldFit: true }),
  };
}

/** A name that only `from module import *` can have bound, unless it is a builtin. */
export function readStarred(frame: BodyFrame, span: Span, name: string): Held[] {
  const { checking, starred } = frame;
  const own = starred.flatMap(
    (from) => (from.kind === 'own-module' && checking.scopeOf(from.file)?.variables.get(name)) || [],
  );
  const modules = starred.filter((from) => from.kind === 'module');
  if (own.length > 0 || modules.length === 0) return own.length > 0 ? own : ANYTHING;
  const values = accessEach(frame, modules, [span, 'member', name], (from) => {
    const { module } = from as (typeof modules)[number];
    const { values, outcome } = memberOfModule(checking, module, name, 'read');
    if (outcome?.outcome === 'fits' && !checking.members.release.modules.starNames(module).has(name)) {
      const message = `In ${checking.members.release.label}, \`from ${module.name} import *\` does not bind \`${name}\`.`;
      return { values, outcome: module.outline.all ? brokenOutcome(message, { needsOldFit: true }) : outcome };
    }
    return { values, outcome: outcome && { ...outcome, needsOldFit: true } };
  });
  return values.every(({ kind }) => kind === 'lost') ? ANYTHING : values;
}

function memberOfOwnModule(checking: Checking, file: string, name: string, seen = new Set<string>()): Held[] {
  const variables = checking.scopeOf(file)?.variables;
  const submodule = checking.resolver.submodule?.(file, name);
  const own = variables?.get(name);
  if (own) return own;
  if (submodule) return [{ kind: 'own-module', file: submodule }];
  if (!variables) return [{ kind: 'unread', file }];
  const starred = seen.has(file) ? [] : (variables.get('*') ?? []);
  seen.add(file);
  return starred.flatMap((from) =>
    from.kind === 'own-module' ? memberOfOwnModule(checking, from.file, name, seen) : [],
  );
}

/** The application's classes that a class is made of, nearest first, and their other bases. */
export function ancestryOf(own: OwnClass): { classes: OwnClass[]; bases: Held[] } {
  const classes = new Set([own]);
  for (const { bases } of classes) for (const base of bases) if (base.kind === 'own-class') classes.add(base.own);
  const bases = [...classes].flatMap((each) => each.bases).filter(({ kind }) => kind !== 'own-class');
  return { classes: [...classes], bases };
}

function memberOfOwnClass(
  checking: Checking,
  { kind, own }: Extract<Held, { own: OwnClass }>,
  name: string,
  purpose: MemberPurpose,
): OptionAccess {
  const { classes, bases } = ancestryOf(own);
  const field = name === '__init__' ? CONSTRUCTOR : name;
  const holders = classes.slice(Number(kind === 'super')).filter(({ fields }) => fields.has(field));
  if (holders.length > 0) return { values: holders.flatMap(({ fields }) => fields.get(field) ?? []) };
  const inherited = bases.flatMap((base) => {
    if (base.kind !== 'class') return [];
    const object: SdkObject = { ...base, kind: kind === 'own-class' ? 'class' : 'instance' };
    // `super().__init__(…)` takes what the base class takes.
    const access = field === CONSTRUCTOR ? { values: [base] } : memberOfObject(checking, object, name, purpose);
    return [{ ...access, behind: base.behind }];
  });
  const found = inherited.find(({ outcome }) => outcome?.outcome === 'fits') ?? inherited[0];
  // A mixin or a subclass of the application may set it.
  if (!found) return { values: checking.attributes.get(name) ?? [] };
  const { values, outcome, behind } = found;
  const isCertain = outcome?.outcome === 'fits' || (!behind && inherited.length === bases.length);
  return {
    values: behindUse(behind, values),
    outcome: isCertain ? outcome && { ...outcome, needsOldFit: true } : undefined,
  };
}
