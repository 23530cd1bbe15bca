// Where something that changed leaves the scan's sight, and so may turn up anywhere as a value of unknown origin.
import { ecosystemOf, languageOf } from '../../languages/languages.ts';
import type { Span } from '../../languages/places.ts';
import type { Api } from '../contract/api.ts';
import type { Program } from '../flow/program.ts';
import { sinkKindOf } from '../flow/sinks.ts';
import type { Callers } from '../results/call-graph.ts';
import type { Places } from '../results/places.ts';
import type { Activation, Handover } from '../values/activation.ts';
import { NO_FACTS } from '../values/facts.ts';
import { valuesOf } from '../values/values.ts';
import { type Content, contentsAt, contentsOf, looseContents, operationsAt } from './contents.ts';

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
  /** Nothing is stored or sent here, so the value can come back only as the call's own outcome. */
  hasOnlyOutcome?: boolean;
  /** The call that a function was handed to, where this is what that function returns. */
  takenBy?: Span;
  /** A package that is named after the provider, and may give its objects without being handed any. */
  wrapper?: string;
}

/** Calls that look at a value, or write it for people, and give nothing of it to other code. */
const DEAD_END =
  /(?:^|\.)(?:console|_?log(?:ger|ging)?|sentry\w*|assert\w*|debug|p?print|\w*(?:Error|Exception))(?:\.|$)|^(?:Array\.isArray|Object\.(?:keys|hasOwn)|Boolean|String|Number|Date|Math\.\w+|len|isinstance|hasattr|type|bool|int|float|str|repr|any|all)$/i;

export function findExits(program: Program, callers: Callers, places: Places): Exit[] {
  const exits = [...callers].flatMap(([activation, calls]) => [
    ...activation.handovers.flatMap((handover) => exitOf(program, handover, activation, places)),
    ...(calls.some(({ edge }) => edge.how === 'call')
      ? []
      : returned(program, activation, calls[0]?.edge.at.span, places)),
  ]);
  return [...exits, ...wrappers(program)];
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
  if (!isBaseOnly(api, urls)) return contentsAt(api, urls, handover.facts);
  return looseContents(api).filter(({ change }) => change.layer !== 'sdk');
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

function wrappers({ contracts, repository }: Program): Exit[] {
  return contracts.apis.flatMap((api) => {
    const named = new RegExp(api.names.join('|'), 'i');
    const contents = looseContents(api).filter(({ change }) => change.layer !== 'sdk');
    const files = contents.length > 0 ? repository.files.filter((file) => named.test(repository.text(file))) : [];
    return files.flatMap((file) => {
      const ecosystem = ecosystemOf(file);
      const packages = repository
        .specifiersIn(file)
        .filter((specifier) => named.test(specifier) && /^@?\w/.test(specifier))
        .filter((specifier) => repository.resolve(file, specifier) === undefined)
        .flatMap((specifier) => languageOf(file)?.reading?.packageOf(specifier).name ?? [])
        .filter((name) => named.test(name) && ecosystem && !api.isModule(ecosystem, name));
      return [...new Set(packages)].map((wrapper) => ({
        contents,
        file,
        description: `the package \`${wrapper}\``,
        wrapper,
        hasOnlyOutcome: true,
      }));
    });
  });
}
