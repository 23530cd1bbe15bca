// Finds retired endpoints in the URLs and paths that code writes out.
import { escapePattern, lineBefore } from '../../../languages/code-text.ts';
import { groupsOf } from '../../../platform/groups.ts';
import type { Addressed } from '../code/addressee.ts';
import { type CodeMention, mentionAt } from '../code/roles.ts';
import { type CodeToken, codeOf, isTextToken } from '../code/tokens.ts';
import { HOLE, isFillerSegment, type RetiredEndpoint } from './endpoints.ts';
import { type RetiredSearch, type RetiredUse, usesOf } from './search.ts';

const PLACEHOLDER = /[$#]?\{[^}]*\}|%[sdv]|\$\w+|\\\(\w+\)/g;
const HTTP_METHOD = /(?:\.|Method|["'`])(get|post|put|patch|delete)(?:Async|Json|AsJsonAsync)?(?:["'`(,)<]|$)/i;
/** What serves or links to the application's own paths. */
const OWN_ROUTE =
  /(?:^|\.)(?:@\w+|app|router|routes?|server|bp|blueprint)\.\w+$|^@|Mapping$|HandleFunc$|^(?:href|to|route|redirect|navigate|path|Route\.\w+)$/;
/** One that more than an SDK's version or `api` leads to, and that is on its own in a string. */
const LEAST_DISTINCTIVE = 2;
const MAY_BE_LOOKALIKE = 'is retired, but this URL may also be that of an operation which stays';

/** The text of a string with those that are joined to it, and `{}` for each computed part. */
function joinedText(token: CodeToken, from: number): string {
  let text = token.text.slice(from);
  for (let mark = token.next, steps = 0; mark?.next && /^[+.]$/.test(codeOf(mark)) && steps < 12; steps += 1) {
    const part: CodeToken = mark.next;
    if (part.kind === 'string') text += part.text;
    else if (!text.endsWith(HOLE)) text += HOLE;
    mark = codeOf(part.next) === '(' ? part.next?.partner?.next : part.next;
  }
  return text;
}

/** The same for what is joined in front of a string. */
function joinedLead(token: CodeToken): string {
  let text = '';
  for (let mark = token.previous, steps = 0; mark?.previous && /^[+.]$/.test(codeOf(mark)) && steps < 12; steps += 1) {
    const part: CodeToken = mark.previous;
    if (part.kind === 'string') text = part.text + text;
    else if (!text.startsWith(HOLE)) text = HOLE + text;
    mark = codeOf(part) === ')' ? part.partner?.previous?.previous : part.previous;
  }
  return text;
}

/** Those that precede a place in a URL, without its host. */
const segmentsBefore = (lead: string) =>
  segmentsIn(lead.replace(PLACEHOLDER, HOLE).replace(/^.*:\/\/[^/]*|^.*\s/, '')).filter(Boolean);

const segmentsIn = (text: string) => text.replace(PLACEHOLDER, HOLE).split('/');
const fitsSegment = (wanted: string, written: string | undefined) =>
  written !== undefined && (wanted === HOLE || wanted.split('|').includes(written.replace(/(?<=.)\{\}$|\.json$/, '')));

/** How many of the endpoint's segments the URL spells. None where it is another's. It is split at the first resource. */
function segmentsSpelled(endpoint: RetiredEndpoint, before: string[], after: string[]): number {
  const { segments, resources, isGroup, isRpc, method } = endpoint;
  const [first = ''] = after;
  if (isRpc) return (isGroup ? first.startsWith(`${segments[0]}.`) : first === segments[0]) ? LEAST_DISTINCTIVE : 0;
  const start = segments.indexOf(resources[0] ?? '');
  const [base, own] = [segments.slice(0, start), segments.slice(start)];
  if (!own.every((segment, at) => fitsSegment(segment, after[at]))) return 0;
  const below = after[own.length];
  if (below !== undefined && !isGroup && (method !== undefined || below !== HOLE)) return 0;

  // The start of the path may be in a base URL.
  let spelled = 0;
  for (const written of before.toReversed()) {
    const wanted = base[base.length - 1 - spelled];
    if (written === HOLE) break;
    if (wanted === undefined ? base.length === 0 && !isFillerSegment(written) : !fitsSegment(wanted, written)) return 0;
    if (wanted === undefined) break;
    spelled += 1;
  }
  return spelled + resources.length;
}

/**
 * Whether the URL is that of an operation which stays: `surely` where it spells what only that one has, and `perhaps`
 * where the method or the start of the path is not written here.
 */
function fitsLookalike(endpoint: RetiredEndpoint, written: string[], startsAtHost: boolean, method?: string) {
  const known = written[0] === HOLE ? written.slice(1) : written;
  const isWhole = startsAtHost && known === written;
  const fitting = (endpoint.lookalikes ?? []).filter(({ segments, method: own }) => {
    const extra = segments.length - known.length;
    if ((method && method !== own) || (isWhole && extra > 0)) return false;
    return known.every((segment, at) => extra + at < 0 || fitsSegment(segments[extra + at] ?? '', segment));
  });
  const isSpelledOut = (segments: string[]) =>
    segments.some((segment, at) => {
      const fromEnd = at - segments.length;
      return segment !== HOLE && segment === known.at(fromEnd) && segment !== endpoint.segments.at(fromEnd);
    });
  if (fitting.length === 0) return undefined;
  return fitting.some(({ segments }) => isSpelledOut(segments)) ? 'surely' : 'perhaps';
}

/** The method that the call around a URL states. */
function methodAround({ file, holders, first }: CodeMention): string | undefined {
  const call = holders.find((holder) => holder.kind === 'call');
  if (!call) return /-X *([A-Z]+)/.exec(lineBefore(file.code, first.start))?.[1];
  const given = file.code.slice(call.opener.start, Math.min(call.opener.partner?.start ?? 0, first.end + 400));
  if (/^(?:fetch|urlopen)$/.test(call.name) && !given.includes(',')) return 'GET';
  const stated = /\bmethod["']?\s*[:=]>?\s*["'](\w+)/.exec(given)?.[1];
  return (
    stated ??
    HTTP_METHOD.exec(`.${call.name} `.replace(/ $/, '(') + file.code.slice(call.opener.start, first.start))?.[1]
  )?.toUpperCase();
}

function addressedByUrl(search: RetiredSearch, mention: CodeMention, lead: string, spelled: number): Addressed {
  const { addressee } = search;
  const { file, first, holders } = mention;
  const joinedTo = /^[+.]$/.test(codeOf(first.previous)) ? (first.previous?.previous?.text ?? '') : '';
  const byHost = addressee.ofUrl(joinedTo + lead);
  if (byHost) return byHost;
  const base = joinedTo + lead.replace(/\}.*/, '');
  const names = [base, ...holders.slice(0, 2).map(({ name }) => name)];
  if (OWN_ROUTE.test(holders[0]?.name ?? '') || /^[.@~]/.test(lead) || /^(?:from|import)$/.test(codeOf(first.previous)))
    return 'another';
  if (names.slice(0, 2).some((name) => addressee.sign.test(name)) && (first.text.includes('/') || spelled > 1))
    return 'provider';
  if (names.some((name) => addressee.namesAnotherService(name))) return 'another';
  if (!addressee.isShownIn(file))
    return spelled > LEAST_DISTINCTIVE && addressee.isShownAnywhere() ? 'unclear' : 'another';
  const hosts = (file.code.match(/\b[a-z]+:\/\/[^\s/"'`]+/g) ?? []).map((url) => addressee.ofUrl(url));
  const isOnlyHost = hosts.includes('provider') && !hosts.includes('another');
  if (spelled < LEAST_DISTINCTIVE) return isOnlyHost && first.text.includes('/') ? 'provider' : 'another';
  return hosts.includes('another') && !hosts.includes('provider') && spelled === LEAST_DISTINCTIVE
    ? 'unclear'
    : 'provider';
}

export function retiredUrlsIn(search: RetiredSearch, endpoints: readonly RetiredEndpoint[]): RetiredUse[] {
  const byStart = groupsOf(endpoints, ({ isRpc, segments, resources }) => (isRpc ? segments[0] : resources[0]));
  if (byStart.size === 0 || !search.addressee.isShownAnywhere()) return [];
  const starts = [...byStart.keys()].sort((a, b) => b.length - a.length).map(escapePattern);
  const pattern = new RegExp(String.raw`[/"'\x60}](${starts.join('|')})(?![\w-])`, 'g');
  return search.files.flatMap((file) =>
    [...file.text.matchAll(pattern)].flatMap(({ 1: written = '', index }) => {
      const start = index + 1;
      const isBare =
        file.text[index] !== '/' && !/^[/.]/.test(file.text.slice(start + written.length)) && !written.includes('.');
      const token = isBare ? undefined : file.tokenAt(start);
      if (!token || !isTextToken(token)) return [];
      const lead = token.text.slice(0, start - token.start);
      const rest = joinedText(token, lead.length);
      // A sentence may name a URL, and a command sends to it.
      if (/\s/.test(token.text.replace(PLACEHOLDER, '')) && !/^\s*(?:curl|GET|POST|PUT|PATCH|DELETE) /.test(lead))
        return [];
      const before = segmentsBefore(lead);
      const after = segmentsIn(rest.replace(PLACEHOLDER, HOLE).replace(/[?#\s].*/s, '')).filter(Boolean);
      return (byStart.get(written) ?? []).flatMap((endpoint) => {
        const spelled = segmentsSpelled(endpoint, before, after);
        if (spelled === 0) return [];
        const mention = mentionAt(file, token);
        const method = endpoint.method && methodAround(mention);
        if (method && method !== endpoint.method) return [];
        const wholeLead = joinedLead(token) + lead;
        const isLookalike = fitsLookalike(
          endpoint,
          [...segmentsBefore(wholeLead), ...after],
          wholeLead.includes('://'),
          method,
        );
        if (isLookalike === 'surely') return [];
        // `channels.json` is no method of the family `channels`.
        const weight =
          endpoint.isRpc && endpoint.isGroup
            ? 1 + Number(search.addressee.sign.test(mention.holders[0]?.name ?? ''))
            : spelled;
        const end = start + (/^[^?#\s]*/.exec(token.text.slice(lead.length))?.[0].length ?? 0);
        const uses = usesOf(search, mention, { start, end }, [endpoint.change], () =>
          addressedByUrl(search, mention, lead, weight),
        );
        return isLookalike ? uses.map((use) => ({ ...use, doubt: use.doubt ?? MAY_BE_LOOKALIKE })) : uses;
      });
    }),
  );
}
