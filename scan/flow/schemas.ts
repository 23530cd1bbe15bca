// Reads the keys of a schema in any of its three forms: builders' calls, JSON Schema, and a class with fields.
import type { Validator } from '../../libraries/library.ts';
import { libraryImportedAs } from '../../libraries/lookup.ts';
import { UNKNOWN_VALIDATOR } from '../../libraries/validators/library.ts';
import type { Repository } from '../modules/repository.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Atom,
  contentOf,
  fieldOf,
  held,
  joinAll,
  type Location,
  layersOf,
  NO_ARGUMENTS,
  only,
  type Struct,
  textsOf,
  type Value,
  valuesOf,
} from '../values/values.ts';
import { activate } from './activations.ts';
import type { Frame } from './frame.ts';
import { elementsOf } from './members.ts';

/** A key of an object, or the items of a list. `parts` are those of the schema inside, and are read when asked for. */
export type SchemaPart = { parts: () => SchemaPart[] } & (
  | { kind: 'key'; name: string; at: Location; isRequired: boolean }
  | { kind: 'items' }
);

// Validators agree on the names of these builders.
const LIST = /^(array|of|items|list|set|tuple)$/i;
const LOOSENING = /^(partial|deepPartial)$/i;
const TIGHTENING = /^required$/i;
/** Their arguments are values or options, and no schemas. */
const ANNOTATING = /^(default|catch|describe|meta|examples?|transform|\w*refine|test|custom|messages)$/i;

const JSON_SCHEMA_WORDS = ['properties', 'required', 'items', 'allOf', 'anyOf', 'oneOf', '$defs', 'definitions'];

export function validatorOf({ root: { step } }: Trail): { validator: Validator; isKnown: boolean } {
  const validator = step.kind === 'import' ? libraryImportedAs(step.ecosystem, step.specifier)?.validator : undefined;
  return { validator: validator ?? UNKNOWN_VALIDATOR, isKnown: validator !== undefined };
}

const lastWord = (trail: Trail | undefined) => trail?.name ?? '';

export class Schemas {
  /** Some schema's keys were in sight, whether or not any is required. */
  isAnySeen = false;
  readonly #open = new Set<Atom>();

  /** `isCheck`: the call surely validates, so its arguments are worth the parsing of further files. */
  constructor(
    private readonly frame: Frame,
    private readonly validator: Validator = UNKNOWN_VALIDATOR,
    private readonly isCheck: boolean,
  ) {}

  partsOf(schema: Value, validator = this.validator): SchemaPart[] {
    return this.#read(schema).flatMap((atom) => {
      if (this.#open.has(atom)) return [];
      this.#open.add(atom);
      const parts = this.#partsOfAtom(atom, validator);
      this.#open.delete(atom);
      return parts;
    });
  }

  /** As in `validate(instance=order, schema=SCHEMA)`. */
  amongKeywords(keywords: Value | undefined): Value {
    const given = only('struct', keywords).flatMap(({ fields }) => [...fields.values()].map(contentOf));
    return joinAll(given.filter((value) => !held('trail', [value]).some((trail) => this.#carries(trail))));
  }

  /** The classes that a piece of code names in its types, as in `list[Row]` or `row: Row`. The flow drops those. */
  classesNamedIn({ file, span }: Pick<Location, 'file' | 'span'>): Struct[] {
    const { repository, modules } = this.frame.program;
    const types = repository
      .text(file)
      .slice(span.start, span.end)
      .matchAll(/[[:|]\s*([A-Z]\w*)(?![\w(])/g);
    const { module } = this.frame;
    const inSight = file === module.file ? [module.scope.variables] : modules.load(file);
    const named = [...types].flatMap(([, name = '']) => fieldOf(inSight, name));
    return only('struct', this.#read(named)).filter(({ self }) => self);
  }

  /** By its bases and decorators, and by theirs. A plain class is read as the call's own validator reads one. */
  validatorOfClass(model: Struct): ReturnType<typeof validatorOf> {
    const marks = this.#ancestry(model).flatMap(({ spreads, declaration }) => [
      ...spreads,
      ...(declaration?.decorators ?? []),
    ]);
    const known = only('trail', marks)
      .map(validatorOf)
      .find(({ isKnown }) => isKnown);
    return known ?? { validator: this.validator.requiredKey ? this.validator : UNKNOWN_VALIDATOR, isKnown: false };
  }

  #carries(trail: Trail): boolean {
    return this.frame.program.contracts.carries(trail);
  }

  #read(value: Value): Value {
    const { frame } = this;
    return value.flatMap((atom) => {
      if (atom.kind !== 'unread') return atom;
      return this.isCheck ? [...frame.program.modules.read(frame, atom), ...(atom.call?.() ?? [])] : [];
    });
  }

  #partsOfAtom(atom: Atom, validator: Validator): SchemaPart[] {
    if (atom.kind === 'trail') return this.#carries(atom) ? [] : this.#built(atom);
    if (atom.kind === 'list') return this.partsOf(atom.items.flat(), validator);
    if (atom.kind !== 'struct' || atom.isModule) return [];
    if (atom.self) return this.isCheck ? this.#declared(atom) : [];
    const isJsonSchema = JSON_SCHEMA_WORDS.some((word) =>
      this.#read(fieldOf([atom], word)).some(({ kind }) => kind === 'struct' || kind === 'list'),
    );
    return isJsonSchema ? this.#jsonSchema([atom]) : this.#keys(atom, validator);
  }

  /** Follows a chain such as `z.object({…}).omit({…}).array()`, where each call changes what came before it. */
  #built(schema: Trail): SchemaPart[] {
    const { validator, isKnown } = validatorOf(schema);
    let parts: SchemaPart[] = [];
    for (const { step, parent } of schema.lineage()) {
      const builder = lastWord(parent);
      // Where keys are optional by default, `required` speaks of the object itself and not of its keys.
      if (step.kind !== 'call' || ANNOTATING.test(builder) || validator.required?.test(builder)) continue;
      const given = joinAll(valuesOf(step.given));
      const thunks = isKnown && builder === 'lazy' ? only('closure', given) : [];
      const lazy = thunks.flatMap((thunk) => activate(this.frame, thunk, NO_ARGUMENTS, step.at.span, 'assumed'));
      // In `omit(schema, keys)` and `schema.omit(keys)` alike, the keys are what is not a schema.
      const isMask = /^(pick|omit)$/i.test(builder) || LOOSENING.test(builder) || TIGHTENING.test(builder);
      const inner =
        isMask && parts.length > 0
          ? []
          : isMask
            ? (step.given.positional[0] ?? [])
            : [...given, ...lazy, ...(isKnown ? this.classesNamedIn(step.at) : [])];
      const mask = namesIn(given.filter((atom) => !inner.includes(atom)));
      const added = this.partsOf(inner, validator);
      const isReplaced = (part: SchemaPart) =>
        part.kind === 'key' &&
        /^(extend|merge|shape|keys)$/.test(builder) &&
        added.some((other) => other.kind === 'key' && other.name === part.name);
      parts = changedBy(builder, mask, [...parts.filter((part) => !isReplaced(part)), ...added]);
    }
    return parts;
  }

  /** An object literal whose values are schemas. */
  #keys(struct: Struct, validator: Validator): SchemaPart[] {
    const spread = only('trail', struct.spreads).filter((trail) => validatorOf(trail).isKnown);
    const own = layersOf(struct)
      .flatMap(({ fields }) => [...fields])
      .flatMap(([key, cell]): SchemaPart[] => {
        const value = this.#read(contentOf(cell));
        const schemas = only('trail', value).filter(
          (trail) => trail.root.step.kind === 'import' && !this.#carries(trail),
        );
        const texts = validator.optionalText ? [key, ...textsOf(value)] : [];
        const isSchema = schemas.some(
          (trail) => validatorOf(trail).isKnown || (this.isCheck && this.validator === UNKNOWN_VALIDATOR),
        );
        // A function may be a schema too, as `Number` is, or a helper that the scan could not follow.
        if (!cell.key || !(isSchema || (validator.optional && validator !== UNKNOWN_VALIDATOR))) return [];
        this.isAnySeen = true;
        const isOptional =
          texts.some((text) => validator.optionalText?.test(text)) ||
          (schemas.length > 0 && schemas.every((trail) => this.#isOptional(trail)));
        const name = validator.optionalText ? key.replace(validator.optionalText, '') : key;
        return [
          { kind: 'key', name, at: cell.key, isRequired: !isOptional, parts: () => this.partsOf(value, validator) },
        ];
      });
    return [...own, ...this.partsOf(spread)];
  }

  /** The last builder that speaks of it decides. One that wraps another schema, as `pipe` does, leaves it to that. */
  #isOptional(schema: Trail): boolean {
    const { optional, required, allRequired } = validatorOf(schema).validator;
    for (const { step, parent, name = '', depth } of schema.lineage().reverse()) {
      const isDefaultExport = name === 'default' && depth === 1;
      if ((required ?? /^nonoptional$/i).test(name)) return false;
      if (optional?.test(name) && !isDefaultExport) return true;
      const isWrapper = /^(pipe|nullable|readonly)$/i.test(lastWord(parent));
      const wrapped = step.kind === 'call' && isWrapper ? only('trail', step.given.positional[0]) : [];
      if (wrapped.length > 0 && wrapped.every((trail) => trail !== schema && this.#isOptional(trail))) return true;
    }
    const files = [
      this.frame.module.file,
      ...schema.lineage().flatMap(({ step }) => (step.kind === 'call' ? step.at.file : [])),
    ];
    return required !== undefined && !files.some((file) => allRequired?.test(this.frame.program.repository.text(file)));
  }

  #jsonSchema(schema: Value): SchemaPart[] {
    this.isAnySeen = true;
    const field = (name: string) => this.#read(fieldOf(schema, name));
    const required = only('constant', elementsOf(field('required'))).map(
      ({ value, at }): SchemaPart => ({ kind: 'key', name: String(value), at, isRequired: true, parts: () => [] }),
    );
    const properties = only('struct', field('properties'))
      .flatMap(({ fields }) => [...fields])
      .flatMap(([name, cell]): SchemaPart[] =>
        cell.key
          ? [{ kind: 'key', name, at: cell.key, isRequired: false, parts: () => this.partsOf(contentOf(cell)) }]
          : [],
      );
    // A reference is not followed, so each definition may describe this object or its items.
    const definitions = only('struct', [...field('$defs'), ...field('definitions')]).flatMap(({ fields }) =>
      [...fields.values()].flatMap(contentOf),
    );
    const alternatives = this.partsOf([...['allOf', 'anyOf', 'oneOf', 'then'].flatMap(field), ...definitions]);
    const referred = definitions.length === 0 ? [] : properties.map((part) => ({ ...part, parts: () => alternatives }));
    const items: SchemaPart = { kind: 'items', parts: () => this.partsOf([...field('items'), ...definitions]) };
    return [...required, ...properties, ...referred, ...alternatives, items];
  }

  /** The class and its bases, nearest first. */
  #ancestry(model: Struct): Struct[] {
    const classes = new Set([model]);
    for (const { spreads } of classes) for (const base of only('struct', this.#read(spreads))) classes.add(base);
    return [...classes];
  }

  #declared(model: Struct): SchemaPart[] {
    const { requiredKey } = this.validatorOfClass(model).validator;
    // Only a type checker reads its fields.
    if (this.#ancestry(model).some(({ spreads }) => only('trail', spreads).some(({ name }) => name === 'TypedDict')))
      return [];
    const parts = new Map<string, SchemaPart>();
    for (const { declaration, fields } of this.#ancestry(model)) {
      for (const { name, span } of declaration?.node.members ?? []) {
        if (!declaration || !span || parts.has(name) || name.startsWith('_')) continue;
        const key = requiredKey?.(
          name,
          this.frame.program.repository.text(declaration.file).slice(span.start, span.end),
        );
        const at = { file: declaration.file, span, statement: span };
        const nested = () => this.partsOf(contentOf(fields.get(name)));
        parts.set(name, { kind: 'key', name: key ?? name, at, isRequired: key !== undefined, parts: nested });
        this.isAnySeen = true;
      }
    }
    // A class also describes the items of a list, as with `list[Row]` or `many=True`.
    const keys = [...parts.values()];
    return [...keys, { kind: 'items', parts: () => keys }];
  }
}

function namesIn(mask: Value): string[] {
  return [
    ...only('struct', mask).flatMap(({ fields }) => [...fields.keys()]),
    ...textsOf([...mask, ...elementsOf(only('list', mask))]),
  ];
}

function changedBy(builder: string, mask: string[], parts: SchemaPart[]): SchemaPart[] {
  const isNamed = (part: SchemaPart) => part.kind === 'key' && mask.includes(part.name);
  const marked = (isRequired: boolean) =>
    parts.map((part) => (part.kind === 'key' && (mask.length === 0 || isNamed(part)) ? { ...part, isRequired } : part));
  if (LIST.test(builder)) {
    const items = parts.flatMap((part) =>
      part.kind === 'items' && /^(of|items)$/.test(builder) ? part.parts() : part,
    );
    return [{ kind: 'items', parts: () => items }];
  }
  if (/^pick$/i.test(builder) && mask.length > 0) return parts.filter(isNamed);
  if (/^omit$/i.test(builder)) return parts.filter((part) => !isNamed(part));
  if (LOOSENING.test(builder)) return marked(false);
  return TIGHTENING.test(builder) ? marked(true) : parts;
}

const REQUIRED_LIST = /\brequired["']?\s*:\s*(?:\[[^\]]*\]|(?:\s*- +[\w"'-]+)+)/g;

/** The names in the `required` lists of the repository's code, JSON and YAML. */
export function requiredInFiles(repository: Repository): { name: string; at: Location }[] {
  return [...repository.files, ...repository.source.paths.filter((file) => /\.(json|ya?ml)$/.test(file))].flatMap(
    (file) =>
      [...repository.text(file).matchAll(REQUIRED_LIST)].flatMap((list) =>
        [...list[0].matchAll(/\w[\w-]*/g)].slice(1).map(({ 0: name, index }) => {
          const span = { start: list.index + index, end: list.index + index + name.length };
          return { name, at: { file, span, statement: span } };
        }),
      ),
  );
}
