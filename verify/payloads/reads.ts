// Which members JavaScript or Python code reads from what, going by names alone. It is a guess, which a run then tests.

/** What is read from every variable or member of one name. */
export interface Reads {
  members: Set<string>;
  isList: boolean;
}

/** Stands for the body of a response. */
export const BODY = 'json';

const STEP = String.raw`!?(?:\??\.get\(\s*["'](\w+)["'](?:[^()\n]|\(\))*\)|\.(json)\(\)\)?|\??\.(\w+)\b(?!\()|(?:\?\.)?\[["'](\w+)["']\]|(?:\?\.)?\[\w+\])`;
const CHAIN = new RegExp(String.raw`(\w+|\))((?:${STEP})*)`, 'g');
const LIST_METHOD = /^\??\.(map|flatMap|forEach|filter|find|some|every|reduce|join|sort|at)\((?:async\s*)?\(?(\w+)?/;
const ASSIGNED = /(?:\b(\w+)|\{([^{}]*)\})(?:\s*:[^=\n]+)?\s*=\s*(?:[(\s]|await)*(?:\w+\(.*)?$/;
const LOOP = /\bfor\s*\(?(?:const |let |var )?(\w+) (?:of|in) [(\s]*(?:await )?(?:\w+\(.*)?$/;
const MOST_LINE_LENGTH = 300;

export function readsIn(texts: string[]): (name: string) => Reads {
  const reads = new Map<string, Reads>();
  const of = (name: string): Reads => {
    const known = reads.get(name) ?? { members: new Set(), isList: false };
    reads.set(name, known);
    return known;
  };
  const aliases: [variable: string, source: string, isItem: boolean][] = [];
  for (const line of texts.flatMap((text) => text.split('\n')).filter(({ length }) => length < MOST_LINE_LENGTH)) {
    for (const { 0: whole, 1: root = '', 2: steps = '', index } of line.matchAll(CHAIN)) {
      let name = root;
      for (const step of steps.matchAll(new RegExp(STEP, 'g'))) {
        const key = step.slice(1).find(Boolean);
        if (key === undefined || key === 'length') of(name).isList = true;
        else {
          if (key !== BODY) of(name).members.add(key);
          name = key;
        }
      }
      const [before, after] = [line.slice(0, index), line.slice(index + whole.length)];
      const method = LIST_METHOD.exec(after);
      const item = method?.[2] ?? (/^[\s):\]{]/.test(`${after} `) ? LOOP.exec(before)?.[1] : undefined);
      if (method || item) of(name).isList = true;
      if (item) aliases.push([item, name, true]);
      const [, variable, pattern = ''] =
        (/^\)*(\s+as\b.*|\s*(\?\?|\|\||or\b).*)?;?\s*$/.test(after) && ASSIGNED.exec(before)) || [];
      if (variable) aliases.push([variable, name, false]);
      for (const [, key = ''] of pattern.matchAll(/(?:^|,)\s*(\w+)/g)) of(name).members.add(key);
    }
  }
  for (const [variable, source, isItem] of aliases.reverse()) {
    for (const member of of(variable).members) of(source).members.add(member);
    of(source).isList ||= !isItem && of(variable).isList;
  }
  return of;
}
