// Finds the names in a text of what a provider can retire: operations, headers, versions, methods, models and APIs.

import type { Retired } from '../../../specs/retired.ts';
import { nameOfVersionRange } from '../../../specs/version-ranges.ts';
import { allMatches } from '../../../text/matches.ts';
import { isModelId, operationOf } from '../model/names.ts';

/** What the surroundings of a text say about the names in it. */
export interface NameHints {
  /** They speak of models, so an id needs no digit to be a model's. */
  models: boolean;
  /** They are the notes of one version of a package, where `a.b` is that package's own member. */
  versioned: boolean;
  /** They speak of an API, so `v2` is a version of it. */
  api: boolean;
  /** The API that the heading above names, whose versions these are. */
  apiName?: string;
}

export interface NameSpan {
  /** Several for a path with alternatives. None for code that is something else, such as a field. */
  things: Retired[];
  start: number;
  end: number;
}

const METHOD = '(?:GET|POST|PUT|PATCH|DELETE|HEAD)';
const METHODS = `${METHOD}(?:[/|, ]{1,3}${METHOD})*`;
const PATH = String.raw`(?:https?://[^/\s]+)?/[\w/{}<>:.$@|*-]*[\w/}>*]`;
const NUMBERED = String.raw`v\d+(?:[._]\d+)?(?:(?:alpha|beta)\d*)?`;
const DATED = String.raw`v?20\d\d-?[01]\d(?:-[0-3]\d)?(?:-preview|-beta|\.[a-z]+)?`;
const VERSION = String.raw`(?:${DATED}|${NUMBERED}|\d+\.\d+)(?![\w-]|\.\d)`;
/** After the word "version", a number needs no `v`. */
const LISTED_VERSION = String.raw`\x60?(?:${VERSION}|(?<=API [Vv]ersions? )\d{1,2}(?![\w-]|\.\d))\x60?`;
const BELOW = '(?:before|below|prior to|(?:older|earlier|lower) than)';
const UP_TO = 'up (?:to|through)(?: and including)?';
const AND_EARLIER = '(?:,? (?:and|or) (?:all |any )?(?:earlier|older|below|lower|prior)(?: versions?)?)';
const THROUGH = String.raw` through | ?– ?|(?<=[Vv]ersions (?:from )?\S+) to `;
/** One version, a list of them or a range. */
const VERSIONS = `(?:(?:${BELOW}|${UP_TO}) )?${LISTED_VERSION}(?:(?:,? and |,? or |, |${THROUGH})${LISTED_VERSION})*${AND_EARLIER}?`;
const WHOLE_VERSION = new RegExp(`^${VERSION}$`, 'i');
const API_NAME = String.raw`(?!(?:The|Our|All|This|These|An?|Legacy|Old|New|Available|Supported|Current|Deprecat\w+|Retir\w+|Remov\w+|Sunset\w*|Use) )(?:[A-Z][\w-]* ){1,4}API`;
const HEADER = String.raw`([A-Za-z]+(?:-[A-Za-z]+)*-(?:[Bb]eta|[Vv]ersion)): ?([\w=.-]*\w)`;
/** Things with versions that are not an API. */
export const PLATFORM =
  /\b(?:SDKs?|CLI|librar(?:y|ies)|packages?|plugins?|runtimes?|Node(?:\.js)?|Python|Ruby|Java|PHP|NET|Go|TLS|SSL|HTTP|OAuth|iOS|Android|Windows|macOS|Chrome|Safari|Firefox|Explorer|React|TypeScript|Kubernetes|PostgreSQL|MySQL)\b/i;
const RPC_METHOD = /^(?!client\.|this\.)[a-z][A-Za-z\d]*(?:\.[a-z][A-Za-z\d]*)*\.(?:[a-z][A-Za-z\d]*|\*)$/;
/** A field is spelled the same way, so the text must call it a value. */
const OPTION_VALUE = /^[a-z][a-z\d]*(?:_[a-z\d]+)+_?\*?$/;
const KIND_OF_VALUE = /\b(?:modes?|algorithms?|ciphers?|codecs?|voices?)\b/i;
const KIND_OF_MEMBER = /\b(?:param|field|propert|attribute|argument|option|flag|event|scope)/i;
/** The month and day of each snapshot that is meant, as in "`atlas-1` and `atlas-2` (0301) and (0613)". */
const SNAPSHOTS_AFTER = /^(?:(?:,| &| and) `[^`]+`)*((?:(?:,| and)? ?\(?[01]\d[0-3]\d\b\)?)+)/;
const HOST_OR_FILE = /\.(?:com|io|ai|dev|org|net|py|[cm]?[jt]s|json|md|ya?ml|txt)$/;

export const isVersionName = (text: string) => WHOLE_VERSION.test(text);

const NAMED_API = new RegExp(String.raw`\b${API_NAME}\b`);

/** The API that a heading such as "Marketing API" is about. */
export const apiNamedIn = (text: string) => NAMED_API.exec(text)?.[0];

type Reader = (match: RegExpExecArray, text: string, hints: NameHints) => Retired[] | undefined;

/** Where two overlap, the earlier row wins. A reader gives undefined to pass. */
const FORMS: [RegExp, Reader][] = [
  [
    new RegExp(`\`?\\b(${METHODS})(?:\`? \`?|(?=/[a-z]))(${PATH})(?:\\?[^\\s\`]*)?\`?`, 'g'),
    (match, text) => operations(match[1], match[2] ?? '', match, text),
  ],
  [new RegExp(`\`?\\b${HEADER}\`?`, 'g'), ([, header = '', value = '']) => [{ what: 'header', header, value }]],
  [
    new RegExp(
      `(?:\\b(${API_NAME}) \\(?(?:[Vv]ersions? )?|\\b(?:API )?[Vv]ersions?:? |\\bAPI (?=v\\d))(${VERSIONS})`,
      'g',
    ),
    (match, text, hints) => versions(match[2] ?? '', match[1], match, text, hints),
  ],
  [
    new RegExp(
      `(\`?\\b${VERSION}\`?${AND_EARLIER}?) (?:of )?(?:the |our )?(${API_NAME})\\b(?! (?:endpoint|method))`,
      'g',
    ),
    (match, text, hints) => versions(match[1] ?? '', match[2], match, text, hints),
  ],
  [
    /^(?:20\d\d-?[01]\d|v\d+(?:\.\d+)?)$|(?<![\w`-])20\d\d-\d\d-\d\d-preview\b/g,
    (match, text, hints) => versions(match[0], undefined, match, text, hints),
  ],
  [
    new RegExp(`\`${VERSION}\`${AND_EARLIER}`, 'g'),
    (match, text, hints) => versions(match[0], undefined, match, text, hints),
  ],
  [
    /`([^`]+)`/g,
    (match, text, hints) => thingsOfCode((match[1] ?? '').replace(/ \W*$/, '').trim(), match, text, hints),
  ],
  [/https?:\/\/\S*[\w/]|\S+@\S+\.\w+/g, () => []],
  [
    /(?<![\w/])\/[a-z\d][\w.-]*\/[\w/{}<>:.$@|*-]*[\w/}>*]/g,
    (match, text) => operations(undefined, match[0], match, text),
  ],
  [
    new RegExp(
      String.raw`\b${API_NAME}\b(?! (?:[Bb]eta|[Pp]review|[Mm]ethod|[Ee]ndpoint|[Mm]odel|[Kk]ey|[Tt]oken|[Vv]ersion|[Rr]eference|[Dd]oc))`,
      'g',
    ),
    ([name]) => [{ what: 'api-name', name }],
  ],
  [
    /(?<![\w./-])(?!(?:The|On|In|From|By|After|Until|Starting|Beginning|Effective|Versions?|Use|Step|Phase|Both|Deprecat\w+|Retir\w+|Remov\w+|Released|Launched|\w+day) |(?:\w+ ){0,2}(?:Jan|Feb|Mar|Apr|May|June?|July?|Aug|Sept?|Oct|Nov|Dec)(?:r?uary|ch|il|ust|[oe]m?ber)?\b)(?:[A-Z][A-Za-z]+ ){0,2}[A-Z][A-Za-z·]+[ -]v?\d{1,2}(?:\.\d+)?[a-zB]?(?![\w:])(?:[ -](?:(?!API)[A-Z][A-Za-z]+|v\d|\d+[Bb]|00\d|mini|nano|turbo)\b){0,3}/g,
    ([name], _, { versioned }) => (versioned || PLATFORM.test(name) ? undefined : [{ what: 'model-name', name }]),
  ],
  [
    /(?<![\w./-])[a-z][\w.:/@]*(?:-[\w.:/@]*\w)+/g,
    ([name]) => (/\d/.test(name) && !/^v\d/.test(name) ? [{ what: 'value', name }] : undefined),
  ],
  [
    new RegExp(String.raw`(?<![\w./-])${NUMBERED}(?![\w-]|\.\d)${AND_EARLIER}?`, 'g'),
    (match, text, hints) => (hints.api ? versions(match[0], undefined, match, text, hints) : undefined),
  ],
  [
    /(?<![\w./-])[a-z]{2,}(?:\.[a-z][A-Za-z]+)+(?= (?:Web )?(?:API )?method)/g,
    (match, text, hints) => thingsOfCode(match[0], match, text, hints),
  ],
];

/** In the order written. */
export function nameSpansIn(text: string, hints: NameHints): NameSpan[] {
  const spans: NameSpan[] = [];
  let rest = text;
  for (const [pattern, read] of FORMS) {
    const parts: string[] = [];
    let done = 0;
    for (const match of allMatches(rest, pattern)) {
      const things = read(match, text, hints);
      if (!things) continue;
      parts.push(rest.slice(done, match.index), '\n'.repeat(match[0].length));
      done = match.index + match[0].length;
      spans.push({ things, start: match.index, end: done });
    }
    if (done > 0) rest = parts.join('') + rest.slice(done);
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** The text near a match, on either side. */
function sidesOf({ 0: matched, index }: RegExpExecArray, text: string): [string, string] {
  return [
    text.slice(Math.max(0, index - 200), index),
    text.slice(index + matched.length, index + matched.length + 200),
  ];
}

function thingsOfCode(name: string, match: RegExpExecArray, text: string, hints: NameHints): Retired[] {
  const path = /^(?:v\d\w*|api|rest)\/\w/.test(name) ? `/${name}` : name;
  if (operationOf(path)) return operations(undefined, path, match, text);
  if (isVersionName(name)) return versions(name, undefined, match, text, hints) ?? [];
  if (RPC_METHOD.test(name) && !HOST_OR_FILE.test(name)) {
    const remote = /\b(?:API|RPC) methods?\b|\bretir|\bsunset|\bshut/i.test(text) || name.endsWith('*');
    return remote || (!hints.versioned && /\b(?:method|endpoint)s?\b/i.test(text))
      ? [{ what: 'rpc-method', name }]
      : [];
  }
  if (!hints.versioned && OPTION_VALUE.test(name) && KIND_OF_VALUE.test(text) && !KIND_OF_MEMBER.test(text))
    return [{ what: 'value', name }];
  // A plain word is a model only where it is listed as one, or called one.
  const [before = '', after = ''] = [...sidesOf(match, text)].map((side) =>
    side.replace(/`[^`]*`|\b(?:and|or|the|alias)\b|[^\w.]/g, ' ').trim(),
  );
  const isCalledModel = /\d/.test(name) || before === '' || /\bmodels?$/i.test(before) || /^models?\b/.test(after);
  const isId = isModelId(name.replace(/-?\*$/, ''))
    ? hints.models || /\d/.test(name)
    : hints.models && isCalledModel && /^[a-z][a-z\d./@]*$/.test(name);
  if (!isId) return [];
  const snapshots = SNAPSHOTS_AFTER.exec(sidesOf(match, text)[1])?.[1]?.match(/\d{4}/g);
  return (snapshots?.map((snapshot) => `${name}-${snapshot}`) ?? [name]).map((id) => ({ what: 'value', name: id }));
}

/** `/api/2|3/search` is two paths. One that ends in `*`, or is called an API, is all that lies below it. */
function operations(methods: string | undefined, written: string, match: RegExpExecArray, text: string): Retired[] {
  const [before, after] = sidesOf(match, text);
  const isGroup =
    /\*$/.test(written) ||
    /\b(?:under|(?:start|beginn?)\w* with) $/.test(before) ||
    /^ APIs?\b(?! endpoint)/.test(after);
  const { path } = operationOf(written.replace(/\/?\*+$/, '')) ?? {};
  if (!path) return [];
  const [choice, list] = /[{<]?([\w.-]+(?:\|[\w.-]+)+)[}>]?/.exec(path) ?? [];
  const paths = choice && list ? list.split('|').map((one) => path.replace(choice, one)) : [path];
  return (methods?.match(/[A-Z]+/g) ?? [undefined]).flatMap((method) =>
    paths.map((one): Retired => ({ what: isGroup ? 'group' : 'operation', method, path: one })),
  );
}

/** The names of the versions in a list, or the one name of a range. */
function versionNamesIn(written: string): string[] {
  const names = (written.match(new RegExp(String.raw`${VERSION}|\d+`, 'g')) ?? []).map((name) =>
    name.replace(/^\d\d?$/, 'v$&'),
  );
  const [first = '', second] = names;
  if (second && names.length === 2 && /through|–| to /.test(written))
    return [nameOfVersionRange({ first, last: second, includesLast: true })];
  if (new RegExp(`^${BELOW}`).test(written)) return [nameOfVersionRange({ last: first, includesLast: false })];
  if (!new RegExp(`^${UP_TO}|${AND_EARLIER}$`).test(written)) return names;
  return [...names.slice(0, -1), nameOfVersionRange({ last: names.at(-1) ?? '', includesLast: true })];
}

function versions(
  list: string,
  named: string | undefined,
  match: RegExpExecArray,
  text: string,
  hints: NameHints,
): Retired[] | undefined {
  const around = text.slice(Math.max(0, match.index - 20), match.index + match[0].length + 24);
  const names = versionNamesIn(list);
  const api = named ?? /^ of (?:the |our )?(.+? API)\b/.exec(text.slice(match.index + match[0].length))?.[1];
  const ofApi = api || /\bAPI\b/.test(around) || (!hints.versioned && (hints.api || /\bv?20\d\d/.test(names[0] ?? '')));
  if (!ofApi || (!api && PLATFORM.test(around))) return undefined;
  return names.map((name) => ({ what: 'api-version', name, api: api ?? hints.apiName }));
}

/** Beside an id, a path or a version, a display name only says whose it is. */
export function withoutLabels(things: Retired[]): Retired[] {
  const exact = things.filter(({ what }) => what !== 'api-name' && what !== 'model-name');
  const api = things.find((thing) => thing.what === 'api-name')?.name;
  return exact.length === 0
    ? things
    : exact.map((thing) => (api && thing.what === 'api-version' ? { ...thing, api } : thing));
}
