// YAML that is cut short is often still valid, and would read as the removal of all that is missing.
import { plural } from '../../../text/words.ts';
import { isCut, type LostTail } from './lost-tail.ts';
import { childAt, type DocumentNode, documentChildrenOf } from './node.ts';

export interface Ending {
  root: DocumentNode;
  /** JSON that is cut short is not valid, so needs none of this. */
  isYaml: boolean;
  /** Its last line has no line break. */
  endsMidLine: boolean;
  /** How many different `$ref`s lead nowhere. */
  dangling: number;
}

/** Fewer losses than this are more likely an edit. */
const LEAST_LOST = 3;

// How the JSON of an entry ends where its YAML was cut: after or within a value, within a key, or after a key.
const AFTER_LAST_WORD = /(?:null|\\n"|")?[\]}]{0,200}$/;
const LAST_TEXT = /(?<=:)"[^"]*"[\]}]*$/;
const NO_VALUE = /null[\]}]*$/;

/** A reason to think that a document is incomplete, from that document alone. */
export function signOfTruncation({ root, dangling }: Ending, resolved: number): string | undefined {
  if (!['paths', 'webhooks', 'x-webhooks'].some((key) => childAt(root, key))) return 'it has no `paths` or `webhooks`';
  if (dangling >= 5 && dangling * 4 >= resolved) return `${dangling} of its ${dangling + resolved} $refs lead nowhere`;
  if (Object.keys(root.value).at(-1) !== 'paths') return undefined;
  const [last, ...others] = documentChildrenOf(childAt(root, 'paths')).reverse();
  const isComplete = (item: DocumentNode) =>
    documentChildrenOf(item).some((operation) => childAt(operation, 'responses'));
  const endsEarly = last && !last.value.$ref && !isComplete(last) && others.length >= 5 && others.every(isComplete);
  return endsEarly ? `it ends before the responses of ${last.key}` : undefined;
}

/** The same, from the document before it: the end of that one is gone, and this one breaks off. */
export function signOfLostEnd(old: Ending, next: Ending, tail?: LostTail): string | undefined {
  if (!next.isYaml) return undefined;
  const entries = entriesOf(old.root);
  const lost = entries.length - 1 - entries.findLastIndex((keys) => valueUnder(next.root, keys) !== undefined);
  const lostMany = lost >= LEAST_LOST;
  const last = entriesOf(next.root).at(-1) ?? [];
  const [whole, start] = [old, next].map(({ root }) => JSON.stringify(valueUnder(root, last)) ?? '');
  const stopsAt = (ending: RegExp) =>
    !!whole &&
    !!start &&
    start.length < whole.length &&
    ending.test(start) &&
    whole.startsWith(start.replace(ending, ''));
  const breaksOff = stopsAt(AFTER_LAST_WORD);

  // The fewer entries are lost, the more it takes to tell a cut from an edit.
  const signs: [boolean, string][] = [
    [
      next.endsMidLine && !old.endsMidLine && (lostMany || breaksOff || stopsAt(LAST_TEXT)),
      'its last line is unfinished',
    ],
    [next.dangling > old.dangling && lost >= (breaksOff ? 1 : 2), `it has ${plural(next.dangling, 'dangling $ref')}`],
    [(lostMany && breaksOff) || stopsAt(NO_VALUE), `it breaks off inside ${last.at(-1)}`],
    [!!tail && isCut(tail), 'it is the same up to its last line'],
  ];
  const sign = signs.find(([holds]) => holds)?.[1];
  return sign && `${sign}, and the end of the old document is missing from it`;
}

function valueUnder(root: DocumentNode, keys: string[]): unknown {
  return keys.slice(0, -1).reduce(childAt, root)?.value[keys.at(-1) ?? ''];
}

/** The keys that lead to each path, webhook and component, in the order written. */
function entriesOf(root: DocumentNode): string[][] {
  return documentChildrenOf(root).flatMap((section) => {
    if (section.key === 'components') {
      return documentChildrenOf(section).flatMap((kind) =>
        Object.keys(kind.value).map((name) => [section.key, kind.key, name]),
      );
    }
    const isList = ['paths', 'webhooks', 'x-webhooks', 'definitions'].includes(section.key);
    return isList ? Object.keys(section.value).map((name) => [section.key, name]) : [];
  });
}
