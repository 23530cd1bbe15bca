import { semanticsOf } from '../../languages/languages.ts';
import { dialectOfFile, type Repository } from '../modules/repository.ts';
import type { EntryPoint } from '../site.ts';
import type { Activation, SourceModule } from '../values/activation.ts';
import type { Definition } from '../values/values.ts';
import type { Callers } from './call-graph.ts';
import { exportedBy, type Handler, registeredBy } from './handlers.ts';
import type { Places } from './places.ts';

const MOST_HANDLERS = 12;
const MOST_FUNCTIONS = 4;

export class EntryPoints {
  readonly #handlers = new Map<Definition, Handler[]>();

  constructor(
    modules: readonly SourceModule[],
    private readonly callers: Callers,
    repository: Repository,
    private readonly places: Places,
  ) {
    const calls = [...callers.keys()].flatMap(({ outsideCalls }) => outsideCalls);
    const handlers = [
      ...calls.flatMap((call) => registeredBy(call, repository.text(call.at.file))),
      ...modules.flatMap((module) => exportedBy(module, repository.text(module.file))),
    ];
    for (const handler of handlers) {
      const known = this.#handlers.get(handler.definition) ?? [];
      // A Python view is both registered and a member of its module.
      const isRepeat =
        known.length > 0 && (handler.framework === 'function' || semanticsOf(handler.at.file)?.exportsAllVariables);
      if (!isRepeat) this.#handlers.set(handler.definition, [...known, handler]);
    }
  }

  isHandler({ definition }: Activation): boolean {
    return Boolean(definition && this.#handlers.get(definition)?.some(({ framework }) => framework !== 'function'));
  }

  /** Nearest first, with the handlers of frameworks before plain functions. */
  reaching(starts: Iterable<Activation>): EntryPoint[] {
    const found = new Map<string, EntryPoint>();
    const queue = new Set(starts);
    for (const activation of queue) {
      const { definition, file } = activation;
      const handlers = definition && this.#handlers.get(definition);
      const entries = definition ? (handlers ?? []).map((handler) => this.#describe(handler)) : [moduleEntry(file)];
      for (const entry of entries) found.set(JSON.stringify([entry.file, entry.line, entry.name, entry.method]), entry);
      for (const { caller, edge } of this.callers.get(activation) ?? []) {
        // Top-level code that only defines or registers a function does not run it.
        if (caller.definition ? edge.how === 'call' || !this.isHandler(activation) : edge.how === 'call')
          queue.add(caller);
      }
    }
    const isPlain = ({ framework }: EntryPoint) => framework === 'function' || framework === 'module';
    const entries = [...found.values()];
    return [
      ...entries.filter((entry) => !isPlain(entry)).slice(0, MOST_HANDLERS),
      ...entries.filter(isPlain).slice(0, MOST_FUNCTIONS),
    ];
  }

  #describe({ definition: { node, module }, at, ...how }: Handler): EntryPoint {
    const { line } = this.places.of({ file: module.file, span: node });
    return {
      ...this.places.of(at),
      language: dialectOfFile(at.file),
      ...how,
      handler: { file: module.file, start: node.start, end: node.end, line },
      parameters: node.parameters.map(({ name }) => name.replace('%', '')),
    };
  }
}

function moduleEntry(file: string): EntryPoint {
  const handler = { file, start: 0, end: 0, line: 1 };
  return { file, line: 1, column: 1, language: dialectOfFile(file), framework: 'module', handler, parameters: [] };
}
