// Finds retired endpoints as SDKs spell them: `files.upload` is `files_upload`, `filesUpload` and `UploadFile` too.
import { escapePattern } from '../../../languages/code-text.ts';
import { folded, methodKey, resourceKey, singular, singularWordsOf, wordsOf } from '../../../text/names.ts';
import type { Addressed } from '../code/addressee.ts';
import type { SearchedFile } from '../code/searched-files.ts';
import { type CodeToken, chainEndingAt, codeOf } from '../code/tokens.ts';
import { HOLE, isFillerSegment, type RetiredEndpoint } from './endpoints.ts';
import { doubtOfAddressee, type RetiredSearch, type RetiredUse } from './search.ts';

/** What SDKs call the operations of each HTTP method, as `methodKey` gives them. */
const VERBS: Record<string, RegExp> = {
  GET: /^(?:retrieve|list)$/,
  POST: /^(?:create|new|update|add|post)$/,
  PUT: /^(?:update|replace|put)$/,
  PATCH: /^update$/,
  DELETE: /^delete$/,
};
/** Words that an SDK adds to a method's name for its other forms. */
const VARIANT = /^(?:async|context|streaming|streamed)$/;
/** The application's own wrapper, which may have any method. */
const OWN_CLASS = /Service|Helper|Manager|Repository/;

const isVerb = (word: string) => Object.values(VERBS).some((verbs) => verbs.test(methodKey(word)));

function isVerbOf({ method, segments, isGroup }: RetiredEndpoint, word: string): boolean {
  if (!method) return isVerb(word);
  const verb = methodKey(word);
  const isOfItem = segments.at(-1) === HOLE;
  const isOtherOperation =
    !isGroup && (isOfItem ? /^(?:list|create|new)$/.test(verb) : verb === 'update' && method === 'POST');
  return VERBS[method]?.test(verb) === true && !isOtherOperation;
}

/** Whether the members after a client spell the endpoint. `isMarked` says that a member such as `beta` led to them. */
function spellsEndpoint(endpoint: RetiredEndpoint, members: string[], isMarked: boolean): boolean {
  const { resources, isGroup, isRpc } = endpoint;
  const wanted = resourceKey(resources);
  const words = members.flatMap(singularWordsOf).filter((word) => !VARIANT.test(word));
  const length = words.findIndex((_, at) => words.slice(0, at + 1).join('') === wanted) + 1;
  const rest = words.slice(length);
  const [verb = '', ...object] = words;
  if (isRpc) {
    // Only SDKs that capitalise their methods put the verb first.
    const isReversed = /^[A-Z]/.test(members[0] ?? '') && members.length === 1 && [...object, verb].join('') === wanted;
    const isOfFamily = length > 0 && rest.length > 0 && folded(members[0] ?? '').startsWith(folded(resources[0] ?? ''));
    return isGroup ? isOfFamily : isReversed || (length > 0 && rest.length === 0);
  }
  if (length > 0) {
    const isWholeMember = members.some((_, at) => resourceKey(members.slice(0, at + 1)) === wanted);
    if (isGroup && isWholeMember) return isMarked || rest.length === 0 || rest.some((word) => isVerbOf(endpoint, word));
    return rest.length === 0 || (rest.length === 1 && isVerbOf(endpoint, rest[0] ?? ''));
  }
  // `getListsForUser` still gets lists.
  const named = object
    .join(' ')
    .replace(/ (?:for|by) .*/, '')
    .replaceAll(' ', '');
  return members.length === 1 && isVerbOf(endpoint, verb) && (isGroup ? named.startsWith(wanted) : named === wanted);
}

/** Whether one method starts with the endpoint's resources and says more, as `search_issues` does for `/search`. */
function resemblesEndpoint(endpoint: RetiredEndpoint, members: string[]): boolean {
  if (endpoint.isRpc || members.length !== 1) return false;
  const words = members.flatMap(singularWordsOf);
  if (words.some((word) => isVerb(word) && !isVerbOf(endpoint, word))) return false;
  const name = words.filter((word) => !isVerb(word)).join('');
  const successor = endpoint.change.replacement?.path.split('/').findLast((segment) => !isFillerSegment(segment));
  const isSuccessor =
    successor !== undefined && !endpoint.resources.includes(successor) && name.includes(resourceKey([successor]));
  return name.startsWith(resourceKey(endpoint.resources)) && !isSuccessor;
}

/** What a file makes a variable from, or declares it as: `new Acme`, in `client = new Acme(key)`. */
function originsOf(name: string, { code }: SearchedFile): string[] {
  const variable = escapePattern(name.replace(/^[$@]/, ''));
  const type = String.raw`[\w.:\\]{1,80}`;
  const made = String.raw`\b${variable}(?:, *\w+)?(?: *(?::=|[:=]) *| +)(?:new |await |[*&])?(${type})`;
  const declared = String.raw`\b([A-Z]\w{0,80})\?? \$?${variable}\b`;
  return [...code.matchAll(new RegExp(`${made}|${declared}`, 'g'))].map((match) => match[1] ?? match[2] ?? '');
}

function addressedByReceiver(
  { addressee }: RetiredSearch,
  file: SearchedFile,
  receiver: string,
  { isDistinctive, isLong }: Record<'isDistinctive' | 'isLong', boolean>,
): Addressed {
  const origins = originsOf(receiver, file);
  // A client that is inherited or passed in is made in another file.
  const isMadeElsewhere = origins.length === 0 && /client$/i.test(receiver);
  const makes = (maker: SearchedFile) =>
    originsOf(receiver, maker).some(
      (origin) => !OWN_CLASS.test(origin) && (addressee.sign.test(origin) || addressee.isImportedIn(maker, origin)),
    );
  const isClientName =
    addressee.sign.test(receiver) &&
    wordsOf(receiver.replace(addressee.sign, '')).every((word) => /^(?:client|api|sdk|async|web)$/.test(word));
  if (isClientName || makes(file)) return 'provider';
  if (isMadeElsewhere && isLong && addressee.files.some((each) => addressee.isShownIn(each) && makes(each)))
    return 'provider';
  if (!isDistinctive || [receiver, ...origins].some((name) => addressee.namesAnotherService(name))) return 'another';
  if (addressee.isShownIn(file)) return 'provider';
  return isMadeElsewhere ? 'unclear' : 'another';
}

function usesInCall(search: RetiredSearch, endpoints: readonly RetiredEndpoint[], file: SearchedFile, last: CodeToken) {
  const { names } = chainEndingAt(last);
  return endpoints.flatMap((endpoint): RetiredUse[] => {
    for (let start = 1; start < names.length; start += 1) {
      const receiverAt = names.slice(0, start).findLastIndex((name, at) => at === 0 || !isFillerSegment(name));
      const isMarked = names.slice(receiverAt + 1, start).some((name) => name.toLowerCase() !== 'api');
      const use = { change: endpoint.change, file, span: last, token: last, role: 'method' as const };
      if (!spellsEndpoint(endpoint, names.slice(start), isMarked)) {
        const isOnClient = () =>
          addressedByReceiver(search, file, names[receiverAt] ?? '', { isDistinctive: false, isLong: false }) ===
          'provider';
        if (!resemblesEndpoint(endpoint, names.slice(start)) || !isOnClient()) continue;
        return [{ ...use, doubt: `may call \`/${endpoint.segments.join('/')}\`, which is retired` }];
      }
      const isDistinctive =
        isMarked || (singularWordsOf(endpoint.resources.join(' ')).length > 1 && !(endpoint.isRpc && endpoint.isGroup));
      const isLong = names.length - start > 1;
      const addressed = addressedByReceiver(search, file, names[receiverAt] ?? '', { isDistinctive, isLong });
      if (addressed === 'another') continue;
      const doubt = addressed === 'unclear' && !isMarked ? doubtOfAddressee(search) : undefined;
      return [{ ...use, doubt }];
    }
    return [];
  });
}

/** The last member of the chain that goes on from a name, if the chain is called. */
function calledMember(token: CodeToken): CodeToken | undefined {
  let last = token;
  for (;;) {
    const after =
      codeOf(last.next) === '(' && last.next?.partner === last.next?.next ? last.next?.partner?.next : last.next;
    if (!/^(?:\??\.|::|->)$/.test(codeOf(after)) || after?.next?.kind !== 'name') break;
    last = after.next;
  }
  // Ruby needs no brackets, and a method may also be handed to a function that calls it.
  const isCalled = /^[(<]$/.test(codeOf(last.next)) || (last !== token && /^[,)]$/.test(codeOf(last.next)));
  return isCalled || (last.next?.kind === 'name' && !last.next.startsLine && codeOf(last.next.next) === ':')
    ? last
    : undefined;
}

export function retiredMethodsIn(search: RetiredSearch, retired: readonly RetiredEndpoint[]): RetiredUse[] {
  const { addressee, files } = search;
  // An SDK leaves out what leads to a resource with a name as particular as `featured-lists`.
  const endpoints = retired.flatMap((endpoint) => {
    // An SDK gives that name to the operation that stays.
    if (endpoint.lookalikes?.some(({ method }) => method === endpoint.method)) return [];
    const last = endpoint.resources.at(-1) ?? '';
    const isParticular = !endpoint.isRpc && endpoint.resources.length > 1 && wordsOf(last).length > 1;
    return isParticular ? [endpoint, { ...endpoint, resources: [last] }] : endpoint;
  });
  if (endpoints.length === 0 || !addressee.isShownAnywhere()) return [];
  const stemOf = ({ resources }: RetiredEndpoint) => singular(wordsOf(resources[0] ?? '')[0] ?? '').replace(/y$/, '');
  const stems = [...new Set(endpoints.map(stemOf))].map(escapePattern).join('|');
  const inSignedFile = new RegExp(String.raw`(?:\.|::|->)\s*\w{0,12}?(${stems})`, 'gi');
  const onClient = new RegExp(String.raw`(?:client|beta)(?:\.|->)(${stems})`, 'gi');
  return files.flatMap((file) => {
    if (file.hasBareWords) return [];
    const matches = [...file.text.matchAll(addressee.isShownIn(file) ? inSignedFile : onClient)];
    return matches.flatMap(({ 0: whole, 1: stem = '', index }) => {
      const token = file.tokenAt(index + whole.length - 1);
      const last = token?.kind === 'name' ? calledMember(token) : undefined;
      const named = endpoints.filter((endpoint) => stemOf(endpoint) === stem.toLowerCase());
      return last ? usesInCall(search, named, file, last) : [];
    });
  });
}
