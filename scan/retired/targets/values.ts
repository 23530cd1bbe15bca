// Finds retired values, such as the ids of models: in strings, in settings, and as constants of an SDK.
import { escapePattern, lineBefore } from '../../../languages/code-text.ts';
import { shows } from '../code/addressee.ts';
import { type CodeMention, mentionAt } from '../code/roles.ts';
import type { SearchedFile } from '../code/searched-files.ts';
import { type CodeToken, chainEndingAt, codeOf, isTextToken } from '../code/tokens.ts';
import { RetiredIds } from './model-ids.ts';
import { type RetiredSearch, type RetiredUse, retirementsOf, usesOf } from './search.ts';

/** What names the setting that takes a model. */
export const MODEL_KEY = /model|engine|deployment|llm/i;
/** Inside a longer text: a command's flag, a query's parameter, a member of JSON, or a variable's default. */
const SET_IN_TEXT =
  /(?:--[\w-]*(?:model|engine)[\w-]*[ =]|(?:model|engine)\w*(?:=|\\?["']{1,2}\s*:\s*)|\$\{[\w.-]+(?::-?|-|=))\\?["']{0,2}$/i;
/** In the code that a template string holds. */
const IN_INTERPOLATION = /\{[^{}]*(?:\?\?|\|\||\bor|\belse|[?:,])\s*["']$/;
/** What follows the start of an id that code completes: a placeholder, or a sum of strings. */
const COMPLETED = /^(?:[$#]?\{|%[sv]|\$[a-z]|["'] *[+.] )/i;
const CONSTANT = /\b[A-Z][A-Za-z_]{0,60}\d\w*/g;

/** The longest start of a word that is a retired id. What follows may be a method, a path or a variant. */
function idIn(word: string, ids: RetiredIds): string | undefined {
  for (let id = word; id !== ''; id = id.replace(/(?:^|[:/@])[^:/@]*$/, '')) {
    if (ids.of(id).length > 0) return /^:[1-9]$/.test(word.slice(id.length)) ? undefined : id;
  }
  return undefined;
}

/** Whether a value with no quotes is a whole one, and not a word of a sentence. */
export function standsAlone({ kind, previous, next, startsLine }: CodeToken): boolean {
  if (kind === 'string') return true;
  const isAfterFlag = /^--?[a-z]/.test(codeOf(previous)) || /^(?:ENV|ARG)$/.test(codeOf(previous?.previous));
  const isAssigned = codeOf(previous) === '=' || codeOf(previous) === ':-';
  const isInDefault = codeOf(previous) === '{' && codeOf(previous?.previous) === '$';
  if (isAfterFlag || isAssigned || isInDefault || codeOf(previous?.previous) === '&') return true;
  const endsValue = !next || next.startsLine || /^[,\]}:=<]$/.test(codeOf(next));
  return endsValue && (startsLine ? codeOf(next) === ':' || codeOf(next) === '=' : /^[-:,[>]$/.test(codeOf(previous)));
}

/** A plain word could mean anything, so it must be given as a model, close to the provider's name. */
function isMeantAsValue({ addressee }: RetiredSearch, mention: CodeMention): boolean {
  const [inner, outer] = mention.holders;
  const key = inner?.kind === 'name' ? inner : inner?.kind === 'list' ? outer : inner;
  const isGivenToProvider =
    inner?.kind === 'name' && mention.holders.some(({ kind, name }) => kind === 'call' && addressee.sign.test(name));
  if (!MODEL_KEY.test(key?.name.split('.').at(-1) ?? '') && !isGivenToProvider) return false;
  return !/^(?::|=>?)$/.test(codeOf(mention.last.next)) && addressee.isShownIn(mention.file);
}

function usesOfId(search: RetiredSearch, ids: RetiredIds, file: SearchedFile, id: string, start: number): RetiredUse[] {
  const token = file.tokenAt(start);
  const end = start + id.length;
  if (!token || !isTextToken(token) || end > token.end) return [];
  const [before, after] = [file.code.slice(token.start, start), file.code.slice(end, token.end)];
  const prefix = /[\w.:/@-]*$/.exec(before.slice(-200))?.[0] ?? '';
  const suffix = /^[\w.:/@-]*/.exec(after)?.[0] ?? '';
  const lead = before.slice(0, before.length - prefix.length).slice(-200);
  const isInUrl =
    !/\s/.test(token.text) && /(?:models|engines|deployments|model)\/$|:\/\/.*\/$/.test(before) && before !== 'models/';
  const isSet = SET_IN_TEXT.test(before.slice(-200)) || SET_IN_TEXT.test(lead) || IN_INTERPOLATION.test(lead);
  const isPath = /^[./]/.test(prefix) || suffix.startsWith('/');
  const isWhole = lead === '' && after === suffix && !isPath && standsAlone(token);
  // Several ids in one string, as in `a,b` and Ruby's `%w[a b]`.
  const isOfWords = /%w.$/i.test(file.code.slice(Math.max(0, token.start - 3), token.start));
  const isListed = isOfWords || /^[\w.:/@+-]+(?:,[\w.:/@+-]+)+$/.test(token.text);
  if (!isWhole && !isInUrl && !isSet && !isListed) return [];
  // A text that stands alone documents the code.
  if (token.text.includes('\n') && token.startsLine && !token.parent && codeOf(token.previous) !== '=') return [];

  const mention = mentionAt(file, token);
  const isPlain = !/[\d._-]/.test(id) || id.length < 4 || !/[a-z]/i.test(id);
  if (isPlain && !(isWhole && (prefix !== '' || isMeantAsValue(search, mention)))) return [];
  const { addressee } = search;
  const ownPrefix = isInUrl ? (/[\w.]*$/.exec(prefix)?.[0] ?? '') : prefix.replace(/^\w+:-|^-/, '');
  const byUrl = () => (/\s/.test(token.text) ? undefined : addressee.ofUrl(before));
  const isDefault = /\$\{[\w.-]+:$/.test(file.code.slice(Math.max(0, start - 100), start));
  const addressed = () => byUrl() ?? addressee.ofValue(mention, id, isDefault ? '' : ownPrefix, suffix);
  return usesOf(search, mention, { start, end }, ids.of(id), addressed);
}

/** An id that code completes, as in `atlas-2-${size}`, is in doubt where a retired one starts the same way. */
function doubtsOfPart(search: RetiredSearch, ids: RetiredIds, file: SearchedFile, part: string, start: number) {
  const end = start + part.length;
  if (!COMPLETED.test(file.text.slice(end, end + 8))) return [];
  // A start with no number, such as `atlas-`, fits every model, so the rest must be written somewhere near.
  const isLikely = (id: string) =>
    /\d/.test(part) || new RegExp(`["'\`]${escapePattern(id.slice(part.length))}["'\`]`).test(file.code);
  const id = ids.startingWith(part).find(isLikely);
  const token = id && file.tokenAt(start);
  if (!id || !token || !isTextToken(token) || /\s/.test(file.code.slice(token.start, start))) return [];
  const mention = mentionAt(file, token);
  const addressed = () => search.addressee.ofValue(mention, id, '', '');
  const doubt = `starts an id that is built from parts, and \`${id}\` is retired`;
  return usesOf(search, mention, { start, end }, ids.of(id), addressed).map((use) => ({ ...use, doubt }));
}

/** A constant that the repository declares itself has its value written out somewhere, and that is the use. */
function isDeclared(pattern: string, files: readonly SearchedFile[]): boolean {
  const declaration = new RegExp(String.raw`(?<![\w.:])${pattern}`);
  return files.some((file) => !file.isSettings && shows(file, declaration));
}

function usesOfConstants(search: RetiredSearch, ids: RetiredIds, file: SearchedFile): RetiredUse[] {
  const { addressee, files } = search;
  if (!addressee.isShownIn(file)) return [];
  return [...file.text.matchAll(CONSTANT)].flatMap(({ 0: name, index }) => {
    const id = ids.ofConstant(name);
    const last = id && file.tokenAt(index);
    if (!id || !last || last.kind !== 'name' || /^\s*(?:import|use)\b/.test(lineBefore(file.code, index))) return [];
    const { names, first } = chainEndingAt(last);
    const isSdks =
      names.length === 1
        ? addressee.isImportedIn(file, name) && !isDeclared(`${name} *[=(]`, files)
        : names.some((each) => MODEL_KEY.test(each) || addressee.sign.test(each)) && !isDeclared(`${name}\\b`, files);
    if (!isSdks) return [];
    const mention = mentionAt(file, first, last);
    return usesOf(search, mention, last, ids.of(id), () => addressee.ofValue(mention, id, '', ''));
  });
}

export function retiredValuesIn(search: RetiredSearch): RetiredUse[] {
  const ids = new RetiredIds(retirementsOf(search, 'value'), retirementsOf(search, 'model-name'));
  if (ids.stems.length === 0) return [];
  // However many ids are retired, they start with a few words. Only a file that has a whole id is read further.
  const words = new RegExp(String.raw`\b(?:${ids.stems.map(escapePattern).join('|')})[\w.:/@-]{0,200}`, 'g');
  return search.files.flatMap((file) => {
    const uses = file.hasBareWords ? [] : usesOfConstants(search, ids, file);
    words.lastIndex = 0;
    for (let match = words.exec(file.text); match; match = words.exec(file.text)) {
      const isInsideWord = /\w-$/.test(file.text.slice(Math.max(0, match.index - 2), match.index));
      const id = isInsideWord ? undefined : idIn(match[0], ids);
      if (id) uses.push(...usesOfId(search, ids, file, id, match.index));
      else if (!isInsideWord && /[-_.]$/.test(match[0]))
        uses.push(...doubtsOfPart(search, ids, file, match[0], match.index));
      // A prefix may start as an id does.
      words.lastIndex = match.index + (id?.length ?? 1);
    }
    return uses;
  });
}
