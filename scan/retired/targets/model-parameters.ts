// Finds a parameter that is sent together with one of the models that refuse it.
import { escapePattern } from '../../../languages/code-text.ts';
import { wordsOf } from '../../../text/names.ts';
import { recordAround } from '../code/holders.ts';
import { mentionAt } from '../code/roles.ts';
import type { SearchedFile } from '../code/searched-files.ts';
import { type CodeToken, codeOf } from '../code/tokens.ts';
import { modelNameOf } from './model-ids.ts';
import { type RetiredSearch, type RetiredUse, type Retirement, retirementsOf } from './search.ts';

const MODEL_GIVEN = /\bmodel(?:_?(?:name|id))?["']?\s*(?:=>|[:=(])\s*([^,\n]+)|\b(model)\s*[,}]/i;
const ID = /[a-z][a-z\d]*(?:[-.][a-z\d]+)+/g;
const NO_VALUE = /^(?:None|null|nil|undefined|NOT_GIVEN|omit)$/;

function isRefusing({ models, modelRange }: Retirement<'model-parameter'>, id: string): boolean {
  const { words, numbers } = modelNameOf(id);
  return models.map(modelNameOf).some((named) => {
    if (named.words !== words) return false;
    const order = numbers.join('.').localeCompare(named.numbers.join('.'), 'en', { numeric: true });
    return order === 0 ? modelRange !== 'after' : order > 0 && modelRange !== undefined;
  });
}

/** The ids that an expression may hold: those written in it, or else where a name of it is first set. */
function idsOf(expression: string, files: readonly SearchedFile[]): string[] {
  const idsIn = (code: string) => (code.match(/["'`][^"'`]+["'`]|^[\w./:]+-[\w.-]+/g) ?? []).join(' ').match(ID) ?? [];
  const name = /(\w+)\W*$/.exec(expression)?.[1];
  if (idsIn(expression).length > 0 || !name) return idsIn(expression);
  const set = new RegExp(String.raw`\b${name}\b[^=\n]{0,30}[=:] *(.*["'].*)`);
  const holder = files.find(({ text }) => set.test(text));
  return idsIn(set.exec(holder?.code ?? '')?.[1] ?? '');
}

/** The request that a parameter is part of: its record, or the chain of a builder. */
function requestAround(file: SearchedFile, key: CodeToken): string {
  if (codeOf(key.next) !== '(') return recordAround(file, key, 20_000);
  const before = file.code
    .slice(Math.max(0, key.start - 600), key.start)
    .split(';')
    .at(-1);
  return `${before}${file.code.slice(key.start, key.start + 600).split(';', 1)[0]}`;
}

export function refusedParametersIn(search: RetiredSearch): RetiredUse[] {
  const { addressee, files } = search;
  return retirementsOf(search, 'model-parameter').flatMap((retirement) => {
    const pattern = new RegExp(String.raw`\b${wordsOf(retirement.name).map(escapePattern).join('_?')}\b`, 'gi');
    return files
      .filter((file) => file.text.search(pattern) >= 0 && /model/i.test(file.text) && addressee.isShownAnywhere())
      .flatMap((file) =>
        [...file.text.matchAll(pattern)].flatMap(({ 0: written, index }): RetiredUse[] => {
          const key = file.tokenAt(index);
          const isShorthand =
            key?.parent?.text === '{' && /^[,{]$/.test(codeOf(key.previous)) && /^[,}]$/.test(codeOf(key.next));
          const isSet = /^(?::|=>?|\()$/.test(codeOf(key?.next)) && !NO_VALUE.test(codeOf(key?.next?.next));
          if (key?.text !== written || !(isSet || isShorthand)) return [];
          const [, given, shorthand] = MODEL_GIVEN.exec(requestAround(file, key)) ?? [];
          const expression = given ?? shorthand ?? '';
          // Only a constant's name is particular enough to be looked for in other files.
          const ids = idsOf(expression, /[A-Z_]{5}\W*$/.test(expression) ? [file, ...files] : [file]);
          const id = ids.find((each) => isRefusing(retirement, each));
          if (!id || addressee.ofValue(mentionAt(file, key), id, '', '') === 'another') return [];
          return [{ change: retirement.change, file, span: key, token: key, role: 'parameter' }];
        }),
      );
  });
}
