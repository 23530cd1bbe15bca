// Imports. A file of the repository is parsed only when it is active, or when a value that matters is handed to it.
import type { NodeOf } from '../../languages/tree.ts';
import type { SourceModule } from '../values/activation.ts';
import { NO_FACTS } from '../values/facts.ts';
import {
  contentOf,
  joinAll,
  newStruct,
  only,
  type Struct,
  UNKNOWN,
  type Unread,
  type Value,
} from '../values/values.ts';
import { evaluate } from './evaluate.ts';
import { report } from './findings.ts';
import { cellOf, type Frame, locate, newActivation, newScope } from './frame.ts';
import { memberOf } from './members.ts';
import type { Program } from './program.ts';

/** Files that re-export one another, and members of an unread export. */
const MAX_HOPS = 6;

export class Modules {
  readonly #modules = new Map<string, SourceModule | undefined>();
  readonly #packages = new Map<Struct, string>();
  readonly #unread = new Map<string, Unread>();

  constructor(private readonly program: Program) {}

  /** Those of the current epoch. */
  loaded(): SourceModule[] {
    return [...this.#modules.values()].flatMap((module) => (module?.epoch === this.program.epoch ? module : []));
  }

  get parsed(): number {
    return this.#modules.size;
  }

  /** Walks the file's top level, once in an epoch, and gives its exports. */
  load(file: string): Value {
    const { program } = this;
    if (!this.#modules.has(file))
      this.#modules.set(
        file,
        this.guarded(file, () => this.#create(file)),
      );
    const module = this.#modules.get(file);
    if (module && module.epoch !== program.epoch) {
      const activation = newActivation(file);
      const { scope, body } = Object.assign(module, { epoch: program.epoch, activation });
      const frame: Frame = {
        program,
        module,
        activation,
        scope,
        facts: NO_FACTS,
        statement: body,
        completion: 'normal',
        depth: 0,
      };
      this.guarded(file, () => evaluate(frame, body));
    }
    return contentOf(module?.object.fields.get('exports'));
  }

  /** Code that is nested too deeply for the stack is a gap, and the scan goes on. */
  guarded<Result>(file: string, walk: () => Result): Result | undefined {
    try {
      return walk();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.program.doubts.push({ kind: 'bound', file, message: 'The code is nested too deeply to analyse.' });
      return undefined;
    }
  }

  #create(file: string): SourceModule {
    const { body, error, semantics } = this.program.repository.parse(file);
    if (error) {
      const span = { start: error.offset, end: error.offset };
      this.program.doubts.push({
        kind: 'unparsable',
        at: { file, span, statement: span },
        message: `It cannot be parsed: ${error.message}`,
      });
    }
    const scope = newScope();
    const object = newStruct();
    const exports = semantics.exportsAllVariables ? scope.variables : newStruct();
    exports.isModule = true;
    cellOf(object, 'exports').value = [exports];
    if (semantics.exportsAllVariables) {
      this.#packages.set(exports, file);
      scope.parent = newScope();
      cellOf(scope.parent.variables, '%namespace').value = [exports];
    } else {
      cellOf(scope.variables, 'module').value = [object];
      cellOf(scope.variables, 'exports').value = [exports];
    }
    return { file, semantics, body, scope, object, allocations: new Map(), epoch: 0, activation: newActivation(file) };
  }

  import(frame: Frame, node: NodeOf<'import'>): Value {
    const { repository, roots, contracts } = this.program;
    const file = repository.resolve(frame.module.file, node.specifier);
    if (file !== undefined) return this.#reference(file);
    const { ecosystem, name: specifier, members } = repository.packageOf(frame.module.file, node.specifier);
    const root = roots.get(ecosystem, specifier, { kind: 'import', specifier, ecosystem });
    const site = {
      at: locate(frame, node),
      expression: node,
      whole: node,
      style: 'import' as const,
      throws: true,
      facts: frame.facts,
    };
    report(frame, contracts.import(root, site));
    return members.reduce<Value>((value, name) => only('trail', memberOf(frame, value, name, site)), [root]);
  }

  #reference(file: string, members: string[] = []): Value {
    if (members.length === 0 && this.program.active.has(file)) return this.load(file);
    const key = `${file}\n${members.join('\n')}`;
    const unread = this.#unread.get(key) ?? { kind: 'unread', file, members };
    this.#unread.set(key, unread);
    return [unread];
  }

  memberOfUnread({ program }: Frame, { file, members }: Unread, name: string): Value {
    if (members.length >= MAX_HOPS) return UNKNOWN;
    const submodule = members.length === 0 ? program.repository.submodule(file, name) : undefined;
    if (submodule !== undefined) return this.#reference(submodule);
    return members.length > 0 || program.repository.mayExport(file, name)
      ? this.#reference(file, [...members, name])
      : UNKNOWN;
  }

  /** A module of a Python package, which is also the package's member. */
  submodule({ program }: Frame, exports: Struct, name: string): Value {
    const file = this.#packages.get(exports);
    const submodule = file === undefined ? undefined : program.repository.submodule(file, name);
    return submodule === undefined ? UNKNOWN : this.#reference(submodule);
  }

  /** Parses what it takes to know an unread value. */
  read(frame: Frame, { file, members }: Unread, hops = 0): Value {
    const settle = (value: Value) =>
      joinAll(
        value.map((atom) =>
          atom.kind !== 'unread' ? [atom] : hops < MAX_HOPS ? this.read(frame, atom, hops + 1) : UNKNOWN,
        ),
      );
    return members.reduce(
      (value, name) => {
        if (name === '()') return only('struct', value);
        const member = memberOf(frame, value, name);
        return name === 'default' && member.length === 0 ? value : settle(member);
      },
      settle(this.load(file)),
    );
  }
}
