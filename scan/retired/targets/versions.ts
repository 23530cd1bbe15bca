// Finds retired API versions and header values: in a URL, a header, an option, a constant or a setting.
import { escapePattern } from '../../../languages/code-text.ts';
import type { Change } from '../../../schema/changespec.ts';
import { isInVersionRange, versionRangeNamed } from '../../../specs/version-ranges.ts';
import { folded, singular } from '../../../text/names.ts';
import { VersionForm } from '../../outline/version-form.ts';
import { type Addressed, shows } from '../code/addressee.ts';
import { type CodeMention, mentionAt } from '../code/roles.ts';
import type { SearchedFile } from '../code/searched-files.ts';
import { type CodeToken, chainEndingAt, codeOf, isTextToken } from '../code/tokens.ts';
import { headersOfRetiredApis, listedPathsOf, wordsOfApiName } from './endpoints.ts';
import { type RetiredSearch, type RetiredUse, type Retirement, retirementsOf, usesOf } from './search.ts';
import { standsAlone } from './values.ts';

const VERSION_KEY = /version|revision|(?:^|_)ver$|Ver$/i;
const API_VERSION_KEY = /(?:api|graph)[\W_]?ver/i;
/** The 6 of `API_VERSION = 6`, for code that writes `/v${API_VERSION}`. */
const NUMBER_OF_VERSION = String.raw`\d\d?(?<=api[_-]?ver(?:sion)?["']?(?: *:? *[a-z]+\d*)? *(?:=>|:=|[=:]) *["']?\d+)`;
const MOST_VERSION_DISTANCE = 3;

/** The names that a value is given under. In `set("Name", value)` the first argument is one. */
function keysOf({ first, holders }: CodeMention): string[] {
  const argument = codeOf(first.previous) === ',' ? first.previous?.previous : undefined;
  const names = holders.filter(({ name }) => name !== '').slice(0, MOST_VERSION_DISTANCE - 1);
  return [...(argument?.kind === 'string' ? [argument.text] : []), ...names.map(({ name }) => name)];
}

/** Where the names around a value say nothing: by the services that its file names. */
function addressedByFile({ addressee, api }: RetiredSearch, { file }: CodeMention, key: string): Addressed {
  if (addressee.isShownIn(file)) return 'provider';
  if (!API_VERSION_KEY.test(key) || !addressee.isShownAnywhere()) return 'another';
  // A constant that a file of the provider's reads.
  const name = new RegExp(String.raw`\b${escapePattern(key)}\b`);
  const isRead = addressee.files.some((each) => addressee.isShownIn(each) && shows(each, name));
  return isRead ? 'provider' : api.provider?.apiVersion && !/:\/\//.test(file.code) ? 'unclear' : 'another';
}

function addressedAsVersion(search: RetiredSearch, mention: CodeMention, version: string, before: string): Addressed {
  const { addressee, api } = search;
  const { header, pathPrefix, arguments: positions = {} } = api.provider?.apiVersion ?? {};
  const { file, first, holders } = mention;
  if (before !== '') {
    if (header && folded(before).endsWith(folded(header))) return 'provider';
    const isInUrl = !/\s/.test(before.replace(/\{[^}]*\}/g, '')) && /\/$|version=$/i.test(before);
    if (!isInUrl) return 'another';
    const isOwnSite = addressee.sign.test(before) && !/\b(?:docs?|developers?|help|reference)\b/.test(before);
    const isOwnPath = pathPrefix !== undefined && pathPrefix !== '/' && before.endsWith(pathPrefix);
    const isOwnFile = addressee.isShownIn(file) && !before.startsWith('.');
    const byHost = addressee.ofUrl(before);
    if (byHost === 'another' && isOwnSite && !/^v\d$/.test(version)) return 'provider';
    return byHost ?? (isOwnPath || isOwnFile ? 'provider' : 'another');
  }
  // An SDK may have a namespace for each version.
  if (first.kind === 'name') return addressee.sign.test(chainEndingAt(first).names.join('')) ? 'provider' : 'another';
  if (!standsAlone(first)) return 'another';
  const keys = keysOf(mention);
  if (header && keys.some((key) => folded(key) === folded(header))) return 'provider';
  const [inner] = holders;
  if (inner?.kind === 'call') {
    const isPlace = ([callee, position]: [string, number]) =>
      inner.name.endsWith(callee) && inner.position + 1 === position;
    if (Object.entries(positions).some(isPlace)) return addressedByFile(search, mention, '');
  }
  const key = keys.find((each) => VERSION_KEY.test(each));
  // A string that is joined to the provider's address, or given to something named after it.
  const isGiven = inner !== undefined && addressee.sign.test(inner.name) && !/^v\d$/.test(version);
  if (key === undefined)
    return isGiven || addressee.ofUrl(first.previous?.previous?.text ?? '') === 'provider' ? 'provider' : 'another';
  const around = addressee.namesAround(mention);
  // The version of a package or of a file's format.
  if (file.isSettings && !API_VERSION_KEY.test(key) && !around.slice(0, -1).some((name) => addressee.sign.test(name)))
    return 'another';
  if (addressee.sign.test(key)) return 'provider';
  return addressee.namesAnotherService(key) ? 'another' : addressedByFile(search, mention, key);
}

function usesOfVersionConstants(search: RetiredSearch, changesOf: (version: string, file: SearchedFile) => Change[]) {
  const versioning = search.api.provider?.apiVersion;
  const [owner] = versioning?.constants?.split('.') ?? [];
  if (!versioning || !owner) return [];
  const form = new VersionForm(versioning);
  const members = new RegExp(String.raw`${escapePattern(owner)}(?:\.|::)\w+`, 'g');
  return search.files.flatMap((file) =>
    [...file.text.matchAll(members)].flatMap(({ 0: written, index }) => {
      const changes = changesOf(form.versionNamed(written.replace('::', '.')) ?? '', file);
      const last = changes.length > 0 ? file.tokenAt(index + written.length - 1) : undefined;
      if (last?.kind !== 'name') return [];
      return usesOf(search, mentionAt(file, chainEndingAt(last).first, last), last, changes, () => 'provider');
    }),
  );
}

/** The tokens that hold a match of a pattern. */
function* tokensMatching(
  files: readonly SearchedFile[],
  pattern: RegExp,
): Iterable<[SearchedFile, CodeToken, RegExpExecArray]> {
  for (const file of files) {
    for (const match of file.text.matchAll(pattern)) {
      const token = file.tokenAt(match.index);
      if (token && token.end >= match.index + match[0].length) yield [file, token, match];
    }
  }
}

/** Whether the repository uses the API whose version is retired, where a provider has several. */
function concernsApi(search: RetiredSearch, { name, api }: Retirement<'api-version'>, file: SearchedFile): boolean {
  if (api === undefined) return true;
  const { addressee, files } = search;
  const paths = listedPathsOf(search, api);
  const pattern = new RegExp(paths?.map((path) => escapePattern(path.replace(/.*\//, ''))).join('|') ?? '', 'i');
  if (paths) return files.some((each) => addressee.isShownIn(each) && shows(each, pattern));
  // Beside those whose paths are listed, one API is the provider's main one.
  const named = new Set(retirementsOf(search, 'api-version').map((each) => each.api));
  const apis = [...named].filter((each) => each === undefined || !listedPathsOf(search, each));
  // Every API has had a `v1`.
  if (apis.length === 1 && !/(?:^| )v?\d(?: |$)/.test(name)) return true;
  const words = wordsOfApiName(api).filter((word) => !addressee.sign.test(word));
  return words.every((word) => shows(file, new RegExp(escapePattern(singular(word)), 'i')));
}

/** A pattern for the ways to write a version. For the end of a range it takes any version of the same form. */
function spellingOf(version: string, isRange: boolean): string {
  const isDated = /^v?20\d\d/i.test(version);
  if (isRange && isDated) return `v?${version.replace(/^v|[.-][a-z]+$/gi, '').replace(/\d/g, '\\d')}(?:[.-][a-z]+)?`;
  // Code may add the letter of `v14.0` itself, and a notice may leave out its `.0`.
  if (isRange) return String.raw`v\d{1,3}(?:\.\d+)?${version.includes('.') ? String.raw`|\d{1,3}\.\d` : ''}`;
  if (/^v\d\d$/i.test(version)) return String.raw`${version}(?:\.0)?`;
  return `v?${escapePattern(version.replace(/^v(?=\d+\.)/i, ''))}`;
}

export function retiredVersionsIn(search: RetiredSearch): RetiredUse[] {
  const retired = retirementsOf(search, 'api-version').map((each) => {
    const range = versionRangeNamed(each.name);
    const spelling = spellingOf(range?.last ?? each.name, range !== undefined);
    return { ...each, range, spelling, whole: new RegExp(`^(?:${spelling})$`, 'i') };
  });
  if (retired.length === 0 || !search.addressee.isShownAnywhere()) return [];
  const changesOf = (version: string, file: SearchedFile) =>
    retired
      .filter(({ whole }) => whole.test(version.replace(/^\d\d?$/, 'v$&')))
      .filter((each) => (!each.range || isInVersionRange(version, each.range)) && concernsApi(search, each, file))
      .map(({ change }) => change);
  const spellings = [...new Set(retired.map(({ spelling }) => spelling)), NUMBER_OF_VERSION].join('|');
  const pattern = new RegExp(String.raw`\b(?<!\d\.|\w-)(?:${spellings})(?![\w-]|\.\d)`, 'gi');
  const written = [...tokensMatching(search.files, pattern)].flatMap(([file, token, { 0: version, index: start }]) => {
    const end = start + version.length;
    const [before, after] = [file.code.slice(token.start, start), file.code.slice(end, token.end)];
    const isFraction = token.kind === 'number' && !file.hasBareWords && version.includes('.');
    if (isFraction || !/^(?:$|[/?&"'\\\s]|\$?\{|%s)/.test(after)) return [];
    const changes = changesOf(version, file);
    if (changes.length === 0) return [];
    const mention = mentionAt(file, token);
    const lead = before === '' && after.startsWith('/') ? '/' : before.slice(-300);
    const addressed = () => addressedAsVersion(search, mention, version, lead);
    return usesOf(search, mention, { start, end }, changes, addressed);
  });
  return [...written, ...usesOfVersionConstants(search, changesOf)];
}

export function retiredHeadersIn(search: RetiredSearch): RetiredUse[] {
  return [...retirementsOf(search, 'header'), ...headersOfRetiredApis(search)].flatMap(({ header, value, change }) => {
    // A browser cannot set headers on a WebSocket, so it sends them as protocols: `acme-beta.threads-v1`.
    const spelled = escapePattern(value).replace('=', '[=-]');
    const pattern = new RegExp(String.raw`(?<![\w-])${spelled}(?![\w-]|\.\w)`, 'g');
    return [...tokensMatching(search.files, pattern)].flatMap(([file, token, { 0: written, index: start }]) => {
      const mention = mentionAt(file, token);
      const before = file.code.slice(token.start, start);
      const isNamed = [before, ...keysOf(mention)].some((key) => folded(key).endsWith(folded(header)));
      // A value as long as `threads=v1` needs no name, and may be given to an SDK or kept in a constant.
      const isOwnSign = /[a-z]{3}.*\d/i.test(value) && written === value && !/[^,] /.test(token.text);
      if (!isTextToken(token) || !(isNamed || (isOwnSign && search.addressee.isShownAnywhere()))) return [];
      return usesOf(search, mention, { start, end: start + written.length }, [change], () => 'provider');
    });
  });
}
