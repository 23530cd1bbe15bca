// What code does with a value that it writes out. One that it may send is a use. One that it only compares, looks up,
// prices or shows is not.
import { TOKENIZER } from '../../../libraries/vendors.ts';
import { singularWordsOf } from '../../../text/names.ts';
import type { UseRole } from '../../site.ts';
import { type CollectionUse, refusesOthers, useOfCollection } from './collections.ts';
import { type Holder, holdersAround, leadOf, recordAround } from './holders.ts';
import type { SearchedFile } from './searched-files.ts';
import { type CodeToken, codeOf, isTextToken, itemsIn } from './tokens.ts';

/** An expression that stands for a retired thing: a string, or a constant of an SDK. */
export interface CodeMention {
  file: SearchedFile;
  first: CodeToken;
  last: CodeToken;
  holders: Holder[];
}

export function mentionAt(file: SearchedFile, first: CodeToken, last = first): CodeMention {
  return { file, first, last, holders: holdersAround(file, first) };
}

const COMPARES = /^(?:[=!]==?|[=!]~|case|when|is|instanceof|-eq|-ne)$/;
const TESTING_CALL =
  /^(?:(?:starts?|ends?)_?with|has_?(?:prefix|suffix|key|own)?|includes?|(?:str_?)?contains?(?:_?key)?|equals?\w*|eq|index_?of|(?:is_?)?match(?:es)?|test|search|in_array|strpos|str_starts_with|compare\w*|is_?[a-z]*model|assert\w*|expect)$/i;
/** Their first argument is a key or a pattern, and any other a value. */
const LOOKUP_CALL = /^(?:get|fetch|getOrDefault|TryGetValue|pop|delete|remove|replace\w*|g?sub|split|trim\w*)$/i;
const SHOWING_CALL =
  /(?:^|\.)(?:console\.\w+|_?log(?:ger|ging)?\.\w+|print\w*|puts|echo|\$?t|_|\w*(?:Error|Exception))$/;
const COLLECTION_CALL =
  /(?:^|\.)(?:\w*(?:Map|Set|List|Dictionary|Of)|of|from|entry|ofEntries|asList|array|freeze|frozenset|set|list|tuple|dict|string|vec|enum|Literal|choices|Choice|put|[aA]dd|insert)$/;

const TABLE_WORD =
  /^(?:price|pricing|cost|rate|ratio|limit|token|context|window|quota|credit|encoding|icon|logo|color)$/;
const PAST_WORD =
  /^(?:deprecated|retired|removed|sunset|obsolete|unsupported|excluded?|ignored?|blocked|blacklist|hidden)$/;
const OFFER_WORD = /^(?:supported|available|allowed|accepted|valid|option|choice)$/;
const PLAIN_WORD = /^(?:model|version|engine|api|list|id|name|all|known|support|allow|chat|default)$/;
/** The last word of a key whose value is for people to read. */
const PROSE_WORD =
  /^(?:description|desc|help|hint|placeholder|title|label|text|tooltip|prompt|content|message|msg|example|comment|note|alt|icon|logo|tag|keyword|user|doc|display|usage|epilog|snippet|sample)$/;

/** Those of them that describe a setting, and are never a task that a model is chosen for. */
const HELP_WORD = /^(?:example|sample|placeholder|hint|help|tooltip|label|display|usage)$/;

const HAS_FIGURE = /[:=] *[\d.]+\s*(?:[,/*]|$)/m;
const LABEL_KEY = /^(?:name|label|title|display_?name)$/i;
const ANSWER_KEY = /^(?:usage|finish_reason|stop_reason|system_fingerprint)$/;

const lastNameOf = ({ name }: Holder) => name.slice(name.lastIndexOf('.') + 1);
const isCollection = (holder: Holder) =>
  holder.kind !== 'name' && (holder.kind !== 'call' || COLLECTION_CALL.test(holder.name));

/** Whether the token after a value makes it a key: `"a": …`, `"a" => …`, `"a" to …` or `["a"] = …`. */
function valueOfKey({ first, last, holders: [inner] }: CodeMention): CodeToken | undefined {
  const after = codeOf(last.next) === ']' && first.previous?.startsLine ? last.next?.next : last.next;
  const isBranch = leadOf(first).some((token) => codeOf(token) === '?');
  if (/^(?::|=>|=|to)$/.test(codeOf(after)) && !isBranch) return after?.next;
  // A pair, as in `put("a", 8192)` and `("a", 8192)`.
  const second = codeOf(last.next) === ',' ? last.next?.next : undefined;
  return inner && isCollection(inner) && second?.kind === 'number' ? second : undefined;
}

function isCompared({ file, first, last, holders }: CodeMention): boolean {
  const after = codeOf(last.next);
  if (COMPARES.test(codeOf(first.previous)) || /^(?:[=!]==?|in|not|->)$/.test(after)) return true;
  if (after === '.' && TESTING_CALL.test(codeOf(last.next?.next))) return true;
  // One of several labels of a branch, or of a union of types.
  if (after === '|' || (codeOf(first.previous) === '|' && first.previous?.previous?.kind === 'string')) return true;
  if (codeOf(first.previous) === ',' && isAmongLabels(first)) return true;
  const [inner] = holders;
  if (inner?.kind === 'index') return true;
  if (inner?.kind === 'call' && TESTING_CALL.test(lastNameOf(inner))) return true;
  if (inner?.kind === 'call' && LOOKUP_CALL.test(lastNameOf(inner)) && inner.position === 0)
    return !first.text.includes('/');
  const opener = inner && inner.kind !== 'name' && isCollection(inner) ? inner.opener : undefined;
  if (!opener || !isSearchedInPlace(opener, holders[1])) return false;
  return !refusesOthers(file.code, opener.start, opener.partner?.end ?? opener.end);
}

function isAmongLabels(first: CodeToken): boolean {
  let token = first;
  while (codeOf(token.previous) === ',' && token.previous?.previous?.kind === 'string') token = token.previous.previous;
  return COMPARES.test(codeOf(token.previous));
}

/** As in `x in ["a", "b"]`, `["a", "b"].includes(x)` and `in_array(x, ["a", "b"])`. */
function isSearchedInPlace(opener: CodeToken, outer: Holder | undefined): boolean {
  const lead = leadOf(opener).map(codeOf);
  if (lead.at(-1) === 'in') return !lead.includes('for') && codeOf(opener.parent?.previous) !== 'for';
  const after = opener.partner?.next;
  const isTested = codeOf(after) === '.' && (TESTING_CALL.test(codeOf(after?.next)) || codeOf(after?.next) === 'some');
  return isTested || (outer?.kind === 'call' && TESTING_CALL.test(lastNameOf(outer)));
}

function isOnlyShown({ file, first, holders }: CodeMention): boolean {
  const [inner] = holders;
  if (inner?.kind === 'call' && SHOWING_CALL.test(inner.name)) return true;
  const key = (inner?.kind === 'list' ? holders[1] : inner)?.name ?? '';
  const words = inner?.kind === 'call' ? [] : singularWordsOf(key);
  // `text: "atlas-2"` in a record named `models` says which model makes text.
  const isInModels = holders.slice(1, 3).some(({ name }) => /models?$/i.test(name)) && holders[2]?.kind !== 'list';
  const isPurpose = isInModels && !HELP_WORD.test(words.at(-1) ?? '');
  if (PROSE_WORD.test(words.at(-1) ?? '') && !words.includes('model') && !isPurpose) return true;
  const record = recordAround(file, first);
  if (/^(?:display_?)?name$/i.test(key) && /\b(?:id|value|model)["']? *[:=]>? *["']?[a-z][\w./]*-/.test(record))
    return true;
  // An answer that was saved, or one that the application makes up.
  const keys = first.parent ? itemsIn(first.parent, 20).map(([key]) => key?.text ?? '') : [];
  return keys.some((each) => ANSWER_KEY.test(each));
}

export class Roles {
  readonly #readings = new Map<string, CollectionUse>();

  constructor(private readonly files: readonly SearchedFile[]) {}

  /** Undefined for what is no use. `unclear` is a key of a table that may also be the list of choices. */
  of(mention: CodeMention): UseRole | 'unclear' | undefined {
    const { holders } = mention;
    // What a call gives is not the value, so the names beyond it say nothing.
    const callAt = holders.findIndex((holder) => holder.kind === 'call' && !isCollection(holder));
    const near = callAt < 0 ? holders : holders.slice(0, callAt + 1);
    const call = holders[callAt];
    if (isCompared(mention) || near.some(({ name }) => TOKENIZER.test(name))) return undefined;
    if (isTableName(mention.file.tableAt(mention.first.start))) return undefined;
    if (call && /pric(?:e|ing)|cost/i.test(lastNameOf(call))) return undefined;

    const collectionAt = near.findIndex(isCollection);
    const names = near.slice(Math.max(0, collectionAt)).flatMap(({ kind, name }) => (kind === 'name' ? name : []));
    const value = valueOfKey(mention);
    if (value) return this.#ofKey(mention, value, names);
    if (isOnlyShown(mention)) return undefined;

    const isListed = holders[0] !== undefined && isCollection(holders[0]);
    const isRow = near.filter(isCollection).length > 1 && HAS_FIGURE.test(recordAround(mention.file, mention.first));
    if ((isListed || isRow) && names.some(isTableName)) return undefined;
    if (isListed) return this.#isOnlySearched(mention.file, names[0]) ? undefined : 'choice';
    if (near.some(({ kind }) => kind === 'list') && !call) return 'choice';
    return call ? 'argument' : 'default';
  }

  /** A key is a use where the keys are what users pick from. */
  #ofKey({ file }: CodeMention, value: CodeToken, names: string[]): UseRole | 'unclear' | undefined {
    const [name] = names;
    if (name === undefined || names.some((each) => singularWordsOf(each).some((word) => PAST_WORD.test(word))))
      return undefined;
    if (names.some(isTableName)) return undefined;
    const words = singularWordsOf(name);
    if (words.some((word) => OFFER_WORD.test(word)) || this.#readingOf(file, name).isListed) return 'choice';
    const members = value.partner ? itemsIn(value) : [[value]];
    const parts = members.map((item) => item.at(-1));
    const hasLabel = members.some(([key]) => LABEL_KEY.test(key?.text ?? ''));
    if (hasLabel && words.includes('model')) return 'choice';
    const isFigures = parts.every((part) => part?.kind === 'number' || /^(?:true|false)$/i.test(codeOf(part)));
    if (isFigures || words.at(-1) !== 'model') return undefined;
    // A label makes it a choice, and another id a map from old to new.
    if (value.kind === 'string') return /[A-Z ]/.test(value.text) ? 'choice' : undefined;
    return isTextToken(value) && !value.startsLine ? undefined : 'unclear';
  }

  /** A list that code only asks whether something is in it classifies, unless it says what users may choose. */
  #isOnlySearched(file: SearchedFile, name: string | undefined): boolean {
    if (name === undefined) return false;
    const words = singularWordsOf(name);
    if (words.some((word) => PAST_WORD.test(word))) return true;
    const { isSearched, isRead } = this.#readingOf(file, name);
    // `VISION_MODELS` says what sets its entries apart, and `SUPPORTED_MODELS` does not.
    return isSearched && !isRead && words.some((word) => !OFFER_WORD.test(word) && !PLAIN_WORD.test(word));
  }

  #readingOf(file: SearchedFile, name: string): CollectionUse {
    // A name of one word is taken for a local one.
    const isShared = singularWordsOf(name).length > 1 || name === name.toUpperCase();
    const key = isShared ? name : `${name} ${file.path}`;
    let reading = this.#readings.get(key);
    if (!reading) {
      reading = useOfCollection(name, isShared ? this.files : [file]);
      this.#readings.set(key, reading);
    }
    return reading;
  }
}

/** `MODEL_PRICES` is one, and `LOW_COST_MODELS` is not. */
function isTableName(name: string): boolean {
  const words = singularWordsOf(name);
  const isOfModels = words.at(-1) === 'model' && !/^(?:per|by|for)$/.test(words.at(-2) ?? '');
  return !isOfModels && words.some((word) => TABLE_WORD.test(word));
}
