import {
  type FoundFunction,
  type PlannedArgument,
  planArgument,
  type Surroundings,
  takes,
} from '../../languages/arguments.ts';
import { lineAt } from '../../languages/code-text.ts';
import type { Executor, FileFunctions } from '../../languages/language.ts';
import { languageOf } from '../../languages/languages.ts';
import type { Entry, Json } from '../../languages/protocol.ts';
import { hasOwnArguments } from '../../libraries/lookup.ts';
import type { Outlines } from '../../scan/outline/outlines.ts';
import type { EntryPoint, Site } from '../../scan/site.ts';
import type { RepositoryConfig } from '../../schema/repository-config.ts';
import type { TypeGraph } from '../../schema/type-graph.ts';
import { eventTypesFor } from './event-types.ts';

export interface Scenario {
  /** As the report names it. */
  label: string;
  /** The language's id. */
  language: string;
  entry: Entry;
  arguments: PlannedArgument[];
  /** A handler gets a request. A plain function only its arguments. */
  isHandler: boolean;
  method: string;
  route: string;
  body?: Json;
  /** Webhooks to try, most likely first. */
  eventTypes: string[];
  /** What an event of an unknown type carries. */
  owner: string;
  /** Indexes of the sites that it may reach. */
  sites: number[];
  /** Lower is nearer to how production calls the code. */
  rank: number;
}

const MOST_ENTRY_POINTS = 10;
export const RANK = { configured: 0, handler: 1, unwrapped: 2, function: 3, enclosing: 4, guessed: 100 };
const HANDLER_ARGUMENTS: PlannedArgument[] = [{ kind: 'request' }, { kind: 'response' }];

type Draft = Pick<Scenario, 'entry' | 'arguments' | 'rank'> & Partial<Scenario>;

/** A function whose parameters say little may be a handler of a framework that the scan does not know. */
function alsoAsHandler(draft: Draft, executor: Executor): Draft[] {
  const isOpen =
    !executor.fillsHandlerParameters &&
    draft.arguments.length > 0 &&
    !takes(draft.arguments, 'request', 'object', 'value');
  return isOpen ? [draft, { ...draft, arguments: HANDLER_ARGUMENTS, isHandler: true, rank: RANK.guessed }] : [draft];
}

export class Planner {
  private readonly functions = new Map<string, FileFunctions>();

  constructor(
    private readonly outlines: Outlines,
    private readonly graph: TypeGraph,
    private readonly config: RepositoryConfig,
    /** By the language's id. A site in another language gets no scenario. */
    private readonly executors: ReadonlyMap<string, Executor>,
  ) {}

  /** `owners` gives, for a site, the provider's types that have its member. */
  scenarios(sites: Map<number, Site>, owners: (site: Site) => string[]): Scenario[] {
    const found = new Map<string, Scenario>();
    for (const [index, site] of sites) {
      const language = languageOf(site.file)?.id ?? '';
      const executor = this.executors.get(language);
      if (!executor) continue;
      const { origin, owner } = site.why;
      const types = [origin.kind === 'annotation' ? origin.type : [], owner ?? [], owners(site)].flat();
      const holder = site.object && this.text(site.file).slice(site.object.start, site.object.end);
      const isFetched = /^(sdk|http)$/.test(origin.kind) && origin.file === site.file && site.why.steps.length === 0;
      const around = { graph: this.graph, isFetched, owners: types, holder, holderType: owner };
      const entryPoints = site.entryPoints.slice(0, MOST_ENTRY_POINTS);
      const drafts = [
        ...this.configured(),
        ...entryPoints.flatMap((entryPoint) => this.fromEntryPoint(entryPoint, around, executor)),
        ...this.enclosing(site, around, executor),
      ];
      for (const draft of drafts
        .flatMap((candidate) => alsoAsHandler(candidate, executor))
        .filter(({ entry }) => languageOf(entry.file)?.id === language)) {
        const { file, name, line, offset } = draft.entry;
        const key = JSON.stringify([file, offset ?? line ?? name, draft.arguments, draft.body]);
        const scenario = found.get(key) ?? {
          label: name ? `${file}#${name}` : line ? `${file}:${line}` : file,
          language,
          isHandler: takes(draft.arguments, 'request'),
          ...{ method: 'POST', route: '/', owner: types[0] ?? '', ...draft, eventTypes: [], sites: [] },
        };
        const eventTypes = draft.eventTypes ?? eventTypesFor(site, draft.entry, types, this.graph, this.outlines);
        scenario.eventTypes = [...new Set([...scenario.eventTypes, ...eventTypes])];
        scenario.sites = [...new Set([...scenario.sites, index])];
        found.set(key, scenario);
      }
    }
    return [...found.values()].sort((a, b) => a.rank - b.rank);
  }

  private text(file: string): string {
    return this.outlines.repository.text(file);
  }

  private functionsIn(file: string, executor: Executor): FileFunctions {
    const functions = this.functions.get(file) ?? executor.functionsIn(file, this.text(file));
    this.functions.set(file, functions);
    return functions;
  }

  private configured(): Draft[] {
    return (this.config.entryPoints ?? []).map(({ file, function: name, events, body, arguments: values }) => ({
      entry: { file, name },
      arguments: values?.map((value) => ({ kind: 'value', value })) ?? HANDLER_ARGUMENTS,
      rank: RANK.configured,
      eventTypes: events,
      body,
    }));
  }

  private fromEntryPoint(entryPoint: EntryPoint, around: Surroundings, executor: Executor): Draft[] {
    const { file, name, framework, handler, method = 'POST', route = '/' } = entryPoint;
    if (framework === 'module') return [{ entry: { file }, arguments: [], rank: RANK.function }];
    const shared = { method, route, rank: framework === 'function' ? RANK.function : RANK.handler };
    const found = this.functionsIn(handler.file, executor).at(handler.start);
    if (!found) return [];
    const direct = this.call(handler.file, { ...found, name: name ?? found.name }, around);
    if (framework === 'function' || hasOwnArguments(framework)) return [{ ...shared, ...direct }];
    if (executor.fillsHandlerParameters) return [{ ...shared, ...direct, isHandler: true, arguments: [] }];
    // The export has the application's own wrappers around it. They may verify a webhook, or turn everyone away.
    const exported = name ? [{ ...shared, entry: { file, name }, arguments: HANDLER_ARGUMENTS }] : [];
    return [
      ...exported,
      { ...shared, ...direct, arguments: HANDLER_ARGUMENTS, rank: name ? RANK.unwrapped : RANK.handler },
    ];
  }

  /** The last resort: the functions around the site, however they are meant to be reached. */
  private enclosing({ file, name }: Site, around: Surroundings, executor: Executor): Draft[] {
    const functions = this.functionsIn(file, executor).around(name.start);
    if (functions.length === 0) return [{ entry: { file }, arguments: [], rank: RANK.enclosing }];
    return functions.map((found, depth) => ({ ...this.call(file, found, around), rank: RANK.enclosing + depth }));
  }

  private call(file: string, { name, offset, parameters }: FoundFunction, around: Surroundings) {
    const planned = parameters.map((parameter) => planArgument(parameter, around));
    return { entry: { file, name, offset, line: lineAt(this.text(file), offset) }, arguments: planned };
  }
}
