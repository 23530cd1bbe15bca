// YAML that is cut short is often still valid, and would read as the removal of all that is missing.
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
export function signOfLostEnd(old: Ending, next: Ending): string | undefined {
  if (!next.isYaml) return undefined;
  const ending = entriesOf(old.root).slice(-LEAST_LOST);
  if (ending.length < LEAST_LOST || ending.some((keys) => keys.reduce(childAt, next.root))) return undefined;
  const last = entriesOf(next.root).at(-1) ?? [];
  const signs: [boolean, string][] = [
    [next.endsMidLine && !old.endsMidLine, 'its last line is unfinished'],
    [next.dangling >= old.dangling + LEAST_LOST, `${next.dangling} of its $refs lead nowhere`],
    [breaksOff(last.reduce(childAt, old.root), last.reduce(childAt, next.root)), `it breaks off inside ${last.at(-1)}`],
  ];
  const sign = signs.find(([holds]) => holds)?.[1];
  return sign && `${sign}, and the end of the old document is missing from it`;
}

/** Whether the new node is only the start of the old one. */
function breaksOff(old: DocumentNode | undefined, next: DocumentNode | undefined): boolean {
  if (!old || !next) return false;
  const [whole, start] = [JSON.stringify(old.value), JSON.stringify(next.value)];
  return start.length < whole.length && whole.startsWith(start.replace(/(null|\\n"|")?[\]}]+$/, ''));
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
