// The ways in which each site might be executed: which function to call, with what, and for which webhooks.
import type { Program } from 'oxc-parser';
import { type FileSource, type Language, languageOf } from '../../checkout/files.ts';
import { type PlannedArgument, planArgument, type Surroundings, takes } from '../../languages/arguments.ts';
import { type FoundFunction, functionAt, functionsAround } from '../../languages/javascript/run/functions.ts';
import { lineAt, parseProgram } from '../../languages/javascript/run/syntax.ts';
import type { Entry, Json } from '../../languages/protocol.ts';
import type { EntryPoint, Site } from '../../scan/site.ts';
import type { RepositoryConfig } from '../../schema/repository-config.ts';
import type { TypeGraph } from '../../schema/type-graph.ts';
import { eventTypesFor } from './event-types.ts';

export interface Scenario {
  /** As the report names it. */
  label: string;
  language: Language;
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
function alsoAsHandler(draft: Draft): Draft[] {
  const isOpen =
    languageOf(draft.entry.file) === 'javascript' &&
    draft.arguments.length > 0 &&
    !takes(draft.arguments, 'request', 'object', 'value');
  return isOpen ? [draft, { ...draft, arguments: HANDLER_ARGUMENTS, isHandler: true, rank: RANK.guessed }] : [draft];
}

export class Planner {
  private readonly programs = new Map<string, Program>();

  constructor(
    private readonly source: FileSource,
    private readonly graph: TypeGraph,
    private readonly config: RepositoryConfig,
    private readonly pythonFunctions?: (text: string, offset: number) => FoundFunction[],
  ) {}

  /** `owners` gives, for a site, the provider's types that have its member. */
  scenarios(sites: Map<number, Site>, owners: (site: Site) => string[]): Scenario[] {
    const found = new Map<string, Scenario>();
    for (const [index, site] of sites) {
      const { origin, owner } = site.why;
      const types = [origin.kind === 'annotation' ? origin.type : [], owner ?? [], owners(site)].flat();
      const holder = site.object && this.text(site.file).slice(site.object.start, site.object.end);
      const isFetched = /^(sdk|http)$/.test(origin.kind) && origin.file === site.file && site.why.steps.length === 0;
      const around = { graph: this.graph, isFetched, owners: types, holder, holderType: owner };
      const entryPoints = site.entryPoints.slice(0, MOST_ENTRY_POINTS);
      const drafts = [
        ...this.configured(),
        ...entryPoints.flatMap((entryPoint) => this.fromEntryPoint(entryPoint, around)),
        ...this.enclosing(site, around),
      ];
      for (const draft of drafts
        .flatMap(alsoAsHandler)
        .filter(({ entry }) => languageOf(entry.file) === languageOf(site.file))) {
        const { file, name, line, offset } = draft.entry;
        const key = JSON.stringify([file, offset ?? line ?? name, draft.arguments, draft.body]);
        const scenario = found.get(key) ?? {
          label: name ? `${file}#${name}` : line ? `${file}:${line}` : file,
          language: languageOf(file) ?? 'javascript',
          isHandler: takes(draft.arguments, 'request'),
          ...{ method: 'POST', route: '/', owner: types[0] ?? '', ...draft, eventTypes: [], sites: [] },
        };
        const eventTypes = draft.eventTypes ?? eventTypesFor(site, draft.entry, types, this.graph, this.source);
        scenario.eventTypes = [...new Set([...scenario.eventTypes, ...eventTypes])];
        scenario.sites = [...new Set([...scenario.sites, index])];
        found.set(key, scenario);
      }
    }
    return [...found.values()].sort((a, b) => a.rank - b.rank);
  }

  private text(file: string): string {
    return this.source.read(file) ?? '';
  }

  private program(file: string): Program {
    const program = this.programs.get(file) ?? parseProgram(file, this.text(file));
    this.programs.set(file, program);
    return program;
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

  private fromEntryPoint(entryPoint: EntryPoint, around: Surroundings): Draft[] {
    const { file, name, framework, handler, language, method = 'POST', route = '/' } = entryPoint;
    if (framework === 'module') return [{ entry: { file }, arguments: [], rank: RANK.function }];
    const shared = { method, route, rank: framework === 'function' ? RANK.function : RANK.handler };
    const text = this.text(handler.file);
    const found =
      language === 'python'
        ? this.functionsAround(handler.file, handler.start).at(-1)
        : functionAt(this.program(handler.file), text, handler.start);
    if (!found) return [];
    const direct = this.call(handler.file, { ...found, name: name ?? found.name }, around);
    if (/^(function|next-action|nest)$/.test(framework)) return [{ ...shared, ...direct }];
    // The Python runner fills a view's parameters as its framework would.
    if (language === 'python') return [{ ...shared, ...direct, isHandler: true, arguments: [] }];
    // The export has the application's own wrappers around it. They may verify a webhook, or turn everyone away.
    const exported = name ? [{ ...shared, entry: { file, name }, arguments: HANDLER_ARGUMENTS }] : [];
    return [
      ...exported,
      { ...shared, ...direct, arguments: HANDLER_ARGUMENTS, rank: name ? RANK.unwrapped : RANK.handler },
    ];
  }

  /** Outermost first. */
  private functionsAround(file: string, offset: number): FoundFunction[] {
    if (languageOf(file) === 'python') return this.pythonFunctions?.(this.text(file), offset).reverse() ?? [];
    return functionsAround(this.program(file), this.text(file), offset);
  }

  /** The last resort: the functions around the site, however they are meant to be reached. */
  private enclosing({ file, name }: Site, around: Surroundings): Draft[] {
    const functions = this.functionsAround(file, name.start);
    if (functions.length === 0) return [{ entry: { file }, arguments: [], rank: RANK.enclosing }];
    return functions.map((found, depth) => ({ ...this.call(file, found, around), rank: RANK.enclosing + depth }));
  }

  private call(file: string, { name, offset, parameters }: FoundFunction, around: Surroundings) {
    const planned = parameters.map((parameter) => planArgument(parameter, around));
    return { entry: { file, name, offset, line: lineAt(this.text(file), offset) }, arguments: planned };
  }
}
