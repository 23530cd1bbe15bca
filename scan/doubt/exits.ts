// Where something that changed leaves the scan's sight, and so may turn up anywhere as a value of unknown origin.

import type { Span } from '../../languages/places.ts';
import { effectPattern } from '../../libraries/lookup.ts';
import type { Api } from '../contract/api.ts';
import type { Program } from '../flow/program.ts';
import { sinkKindOf } from '../flow/sinks.ts';
import type { Callers } from '../results/call-graph.ts';
import type { Places } from '../results/places.ts';
import type { Activation, Handover, SourceModule } from '../values/activation.ts';
import { NO_FACTS } from '../values/facts.ts';
import { contentOf, only, valuesOf } from '../values/values.ts';
import {
  breaksReaders,
  type Content,
  contentsAt,
  contentsOf,
  knowsOperations,
  looseContents,
  namesOwner,
  operationsAt,
  wireContents,
} from './contents.ts';

export interface Exit {
  contents: Content[];
  file: string;
  /** As in "`cache.set` (src/sync.ts:12)". */
  description: string;
  /** The source text of the function that is called or the member that is assigned. */
  label?: string;
  handover?: Handover;
  activation?: Activation;
  /** It goes to whoever called the application. */
  isResponse?: boolean;
  /** It is kept in what the file exports, so within that file it is followed. */
  isExport?: boolean;
  /** Nothing is stored or sent here, so the value can come back only as the call's own outcome. */
  hasOnlyOutcome?: boolean;
  /** The call that a function was handed to, where this is what that function returns. */
  takenBy?: Span;
  /** A package that is named after the provider, and may give its objects without being handed any. */
  wrapper?: string;
  /** The file receives the provider's webhooks, so a request's body may be one. */
  isWebhook?: boolean;
  /** The file reaches the provider unseen, so its objects may come from any URL that is named after them. */
  isRelay?: boolean;
}

/** Calls that look at a value, or write it for people, and give nothing of it to other code. */
const DEAD_END = effectPattern(
  'log',
  /(?:^|\.)(?:console|_?log(?:ger|ging)?|assert\w*|debug|p?print|\w*(?:Error|Exception))(?:\.|$)|^(?:Array\.isArray|Object\.(?:keys|hasOwn)|Boolean|String|Number|Date|Math\.\w+|len|isinstance|hasattr|type|bool|int|float|str|repr|any|all)$/i,
);

export function findExits(program: Program, callers: Callers, places: Places): Exit[] {
  const exits = [...callers].flatMap(([activation, calls]) => [
    ...activation.handovers.flatMap((handover) => exitOf(program, handover, activation, places)),
    ...(calls.some(({ edge }) => edge.how === 'call')
      ? []
      : returned(program, activation, calls[0]?.edge.at.span, places)),
  ]);
  return [...exits, ...program.modules.loaded().flatMap((module) => exported(program, module))];
}

function exitOf({ contracts }: Program, handover: Handover, activation: Activation, places: Places): Exit[] {
  const { at, target, given, receiver, facts } = handover;
  const label = places.label(at, target);
  const names = label.replaceAll('()', '');
  if (handover.result && DEAD_END.test(names)) return [];
  const contents = contracts.apis.flatMap((api) => [
    ...[receiver, ...valuesOf(given)].flatMap((value) => contentsOf(api, value, facts)),
    ...fetched(api, handover),
  ]);
  const description = `\`${label}\` (${at.file}:${places.of(at).line})`;
  const isResponse = handover.result && sinkKindOf(names) === 'response';
  // The answer to a request that was understood is followed from there.
  const isAnswer = handover.isRequest || (handover.urls.length > 0 && handover.result?.root.step.kind === 'http');
  return [{ contents, file: at.file, description, label, handover, activation, isResponse, hasOnlyOutcome: isAnswer }];
}

/** The URLs of a handover that are this provider's. One whose host is a setting was taken for it by its path. */
export function urlsFor({ operations }: Api, { urls }: Handover): string[] {
  return urls
    .map(({ value }) => String(value))
    .filter((url) => !url.startsWith('http') || !operations.isHosted || operations.isHostOf(url));
}

/** With only a base URL in sight, any operation may be called. */
export function isBaseOnly(api: Api, urls: string[]): boolean {
  const isBase = (url: string) => /^https?:\/\/[^/]+(?:\/(?:api|rest|v\d[\w.]*|\{\}))*\/?$/.test(url);
  return urls.length > 0 && urls.every(isBase) && operationsAt(api, urls).length === 0;
}

function fetched(api: Api, handover: Handover): Content[] {
  const urls = urlsFor(api, handover);
  if (isBaseOnly(api, urls)) return wireContents(api);
  if (knowsOperations(api)) return contentsAt(api, urls, handover.facts);
  // Nothing says what a URL gives, so it is taken to give what it is named after. An SDK's own respelling is not there.
  const segments = urls.flatMap((url) => url.split(/[/?]/).slice(3));
  return looseContents(api)
    .filter(({ change }) => breaksReaders(change) && (change.layer !== 'sdk' || change.action !== 'moved'))
    .filter((content) => segments.some((segment) => namesOwner(content, segment)));
}

/** What a function gives to a caller that is not in sight, such as a framework. */
function returned(program: Program, activation: Activation, takenBy: Span | undefined, places: Places): Exit[] {
  const { definition, file, result } = activation;
  if (!definition || !program.matters(result, false)) return [];
  const contents = program.contracts.apis.flatMap((api) => contentsOf(api, result, NO_FACTS));
  const { line } = places.of({ file, span: definition.node });
  const description = `the result of ${definition.name ? `\`${definition.name}\`` : 'a function'} (${file}:${line})`;
  return [{ contents, file, description, activation, takenBy, isResponse: true }];
}

/** What a module keeps in an exported object or a class may be read wherever that is imported. */
function exported({ contracts }: Program, { file, object }: SourceModule): Exit[] {
  const holders = only('struct', contentOf(object.fields.get('exports'))).flatMap(({ fields }) => [...fields]);
  return holders.flatMap(([name, cell]): Exit[] => {
    const value = cell.isImported ? [] : contentOf(cell);
    const parts = value.flatMap((atom) => (atom.kind === 'struct' && atom.self ? { ...atom, self: undefined } : atom));
    const contents = contracts.apis
      .flatMap((api) => contentsOf(api, parts, NO_FACTS))
      .filter(({ isLoose }) => !isLoose);
    return contents.length > 0 ? [{ contents, file, description: `\`${name}\` (${file})`, isExport: true }] : [];
  });
}
