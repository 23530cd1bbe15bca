// Finds a change's name in code that is not parsed, in any of the spellings that languages give it.
import { escapePattern } from '../../languages/code-text.ts';
import type { Change } from '../../schema/changespec.ts';
import { folded, foldedSingular, resourceKey, singularWordsOf, wordsOf } from '../../text/names.ts';
import type { Api } from '../contract/api.ts';
import { add, effectOf, isReceived } from '../contract/changes.ts';

/** What to look for on behalf of one change. */
interface Sought {
  change: Change;
  name: string;
  /** Words for what holds it, such as `invoice` for `Invoice.total`. They tell a common word from its namesakes. */
  holders: string[];
  /** Those of them that code can hardly use it without: `invoice`, and not `item`, for `InvoiceItem.price`. */
  resources: string[];
  /** A type of the provider's that did not change has a field of the same name. */
  isShared?: boolean;
}

export interface Sighting {
  change: Change;
  index: number;
  /** As the code spells it. */
  written: string;
  /** Otherwise it is a member with a common name, and nothing else points to the provider. */
  isConvincing: boolean;
}

/** How near the provider is to a file: named in it, or only elsewhere in the repository. */
export type Nearness = 'file' | 'repository';

const IDENTIFIER = /[A-Za-z_]\w{0,200}/g;
const ACCESSOR = /^(?:get|set|is|has|with|put|add)(?=[A-Z_])|^(?:Get|Set|Is|Has|With)(?=[A-Z])/;
/** What stands before a member, a key or a path's segment. */
const MEMBER_MARK = /(?:[.:/?&"'`]|->)$/;
const READ_MARK = /(?:\.|->|\[[:"'])$/;
/** What follows a key, or a field in a literal. */
const KEY_MARK = /^(?::(?!:)| ?=(?!=))/;
const NEAR = 60;
/** These end the names of types in most SDKs. */
const TYPE_WORDS = new Set(['param', 'resource', 'service', 'object', 'request', 'response', 'option', 'data']);

/** The segments of a path that name something. */
export function namedSegments(path = ''): string[] {
  return path.split(/[/:]/).filter((segment) => !segment.includes('{') && resourceKey([segment]) !== '');
}

function staysElsewhere(api: Api, name: string): boolean {
  const changed = api.changes.named(name).flatMap(({ target }) => target.owners ?? []);
  return changed.length > 0 && api.typesWithMember(name).some((owner) => !changed.includes(owner));
}

function soughtFor(change: Change, api: Api): Sought[] {
  const { kind, name, owners = [], within = [], member, path } = change.target;
  const segments = namedSegments(kind === 'webhook' ? undefined : path);
  const wordsIn = (text: string) =>
    singularWordsOf(text).filter((word) => word.length > 2 && !api.names.includes(word));
  const types = owners.map((owner) => owner.replace(/<.*/, ''));
  const holders = [...types, ...within, member ?? '', ...segments]
    .flatMap(wordsIn)
    .filter((word) => !TYPE_WORDS.has(word));
  // A type that is nested in a request's parameters is named after a mere member of them.
  const starts = types.flatMap((type) => {
    const parts = type
      .split('.')
      .map(wordsIn)
      .filter((words) => words.length > 0);
    return parts.flat().includes('param') ? [parts[0]?.[0]] : [parts[0]?.[0], parts.at(-1)?.[0]];
  });
  const resources = types.length > 0 ? holders.filter((word) => starts.includes(word)) : holders;
  // Code that lacks a newly required field does not name it, so what takes the field is looked for.
  const isLacked = effectOf(change) === 'required';
  if (name !== undefined && kind !== 'operation' && !isLacked)
    return [{ change, name, holders, resources, isShared: staysElsewhere(api, name) }];
  const resource = segments.at(-1) ?? (isLacked ? holders[0] : name);
  return resource === undefined ? [] : [{ change, name: resource, holders, resources }];
}

export class ChangedNames {
  readonly #byKey = new Map<string, Sought[]>();
  /** Names such as `invoice.paid` and `gpt-4-0314`, which are no identifiers. */
  readonly #byText = new Map<string, Sought[]>();
  readonly #texts: RegExp;
  readonly #known = new Map<string, Sought[]>();

  constructor(api: Api, changes: readonly Change[]) {
    for (const sought of changes.flatMap((change) => soughtFor(change, api))) {
      add(this.#byKey, foldedSingular(sought.name), sought);
      if (/\W|^\d/.test(sought.name)) add(this.#byText, sought.name, sought);
    }
    const texts = [...this.#byText.keys()].sort((a, b) => b.length - a.length).map(escapePattern);
    this.#texts = new RegExp(`(?<![\\w-])(?:${texts.join('|') || '(?!)'})(?![\\w-]|\\.\\w)`, 'g');
  }

  /** `code` has no comments. */
  *sightingsIn(code: string, nearness: Nearness): Iterable<Sighting> {
    for (const { 0: written, index } of code.matchAll(this.#texts)) {
      for (const { change } of this.#byText.get(written) ?? []) {
        if (nearness === 'file' || /[a-z]/i.test(written)) yield { change, index, written, isConvincing: true };
      }
    }
    const words = new CodeWords(code);
    for (const { 0: written, index } of code.matchAll(IDENTIFIER)) {
      for (const sought of this.#meantBy(written)) {
        const sighting = { change: sought.change, index, written };
        const isConvincing = convinces(sighting, sought, words, nearness);
        const isRead = isReceived(sought.change) && READ_MARK.test(code.slice(Math.max(0, index - 3), index));
        if (isConvincing || isRead) yield { ...sighting, isConvincing };
      }
    }
  }

  #meantBy(written: string): Sought[] {
    let meant = this.#known.get(written);
    if (!meant) {
      const spellings = new Set([written, written.replace(ACCESSOR, '')]);
      const whole = [...spellings].flatMap((spelling) =>
        (this.#byKey.get(foldedSingular(spelling)) ?? []).filter((sought) => isSpelling(spelling, sought)),
      );
      // SDKs make constants of values and events: `EventTypeInvoicePaid`.
      const words = singularWordsOf(written);
      const endings = words.slice(1).flatMap((_, start) => this.#byKey.get(words.slice(start + 1).join('')) ?? []);
      const constants = endings.filter(
        ({ change: { target }, name, holders }) =>
          (target.kind === 'value' || target.kind === 'webhook') &&
          (wordsOf(name).length > 1 || holders.some((holder) => words.includes(holder))),
      );
      meant = [...whole, ...constants];
      this.#known.set(written, meant);
    }
    return meant;
  }
}

/** A resource is spelled in either number. A field is not: `discount` may have given way to `discounts`. */
function isSpelling(written: string, { change, name }: Sought): boolean {
  if (name !== change.target.name) return true;
  return folded(written) === folded(name) && (written === name || written !== change.replacement?.path);
}

/** The words and names in a file, gathered when they are first asked for. */
class CodeWords {
  #known?: Set<string>;

  constructor(readonly code: string) {}

  /** `key` is in the singular, and folded. */
  has(key: string): boolean {
    this.#known ??= new Set(
      [...new Set(this.code.match(IDENTIFIER))].flatMap((name) => [
        ...singularWordsOf(name),
        foldedSingular(name.replace(ACCESSOR, '')),
      ]),
    );
    return this.#known.has(key);
  }
}

/** The more common the name and the farther the provider, the more must point to it. */
function convinces(
  { index, written }: Pick<Sighting, 'index' | 'written'>,
  sought: Sought,
  words: CodeWords,
  nearness: Nearness,
): boolean {
  const { change, name, holders, resources } = sought;
  if (effectOf(change) === 'required' && words.has(foldedSingular(change.target.name ?? ''))) return false;
  const before = words.code.slice(Math.max(0, index - NEAR), index);
  const after = words.code.slice(index + written.length, index + written.length + NEAR);
  const isMember = MEMBER_MARK.test(before) || KEY_MARK.test(after);
  const mayBeOwners = !sought.isShared || resources.length === 0 || resources.some((word) => words.has(word));
  if (wordsOf(name).length > 1) return mayBeOwners && (isMember || nearness === 'file');
  if (!isMember) return false;
  if (nearness === 'file') return resources.length === 0 || resources.some((word) => words.has(word));
  const object = foldedSingular(/(\w+)\W+$/.exec(before)?.[1] ?? '');
  return holders.some((holder) => object.endsWith(holder));
}
