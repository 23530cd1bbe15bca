// What a class inherits from, and what kind of class that makes it.
import type { TypeRef } from '../../../schema/type-graph.ts';
import type { AnnotationContext, Annotations } from './annotations.ts';
import type { ClassDeclaration } from './declarations.ts';
import { isTypeVariable } from './exports.ts';
import { type Expression, expressionHead, expressionItems, lastPart, pairsOf } from './expression.ts';
import { type Defined, isClass, type PythonModules } from './modules.ts';

export type Class = Defined<ClassDeclaration>;

/** A class in an inheritance chain, with what its type variables stand for there. */
export interface Ancestor {
  type: Class;
  variables: Map<string, TypeRef>;
}

export interface Lineage {
  /** In Python's order of resolution, the class itself first. */
  chain: Ancestor[];
  /** A TypedDict, a pydantic model, a class whose fields are its constructor's parameters, or none of these. */
  flavour: 'dictionary' | 'model' | 'record' | 'plain';
  /** It inherits from another package, and may have more members than can be seen. */
  open: boolean;
  /** The last part of the name of each base from outside the package. */
  foreignBases: string[];
}

/** Bases from outside the package that add no member of the provider's API. */
const KNOWN_BASE =
  /^(?:object|Generic|Protocol|ABC|TypedDict|NamedTuple|\w*(?:BaseModel|GenericModel|Enum|Exception|Error|Warning)|str|int|[dD]ict)$/;

export class Lineages {
  private readonly fromCalls = new Map<Defined, Class>();

  constructor(
    private readonly modules: PythonModules,
    private readonly annotations: Annotations,
  ) {}

  /** The class itself, or the one that `Name = TypedDict("Name", {…})` makes. */
  asClass(entity: Defined): Class | undefined {
    if (isClass(entity)) return entity;
    const { declaration } = entity;
    if (declaration.kind !== 'variable' || lastPart(expressionHead(declaration.value)) !== 'TypedDict')
      return undefined;
    const { line, value } = declaration;
    const [, fields, ...keywords] = expressionItems(value);
    const names: ClassDeclaration['names'] = new Map();
    for (const [name, annotation] of pairsOf(fields)) names.set(name, { kind: 'variable', line, annotation });
    const bases: Expression[] = [{ kind: 'name', name: expressionHead(value) }, ...keywords];
    const made: Class = this.fromCalls.get(entity) ?? {
      ...entity,
      declaration: { kind: 'class', line, names, bases, typeParameters: [], decorators: [] },
    };
    this.fromCalls.set(entity, made);
    return made;
  }

  of(root: Class, typeArguments: TypeRef[] = []): Lineage {
    const seen = new Set([root]);
    const chain: Ancestor[] = [];
    const foreign: string[] = [];
    // Each class goes before all its ancestors, and a first base before a second.
    const climb = (type: Class, given: TypeRef[]): void => {
      const variables = new Map(this.typeParametersOf(type).map((name, index) => [name, given[index] ?? 'unknown']));
      const context: AnnotationContext = { scope: type.scope, variable: (name) => variables.get(name) };
      for (const base of type.declaration.bases.filter(({ kind }) => kind !== 'pair').reverse()) {
        const entity = this.modules.resolve(type.scope, expressionHead(base));
        const parent = entity?.kind === 'defined' ? this.asClass(entity) : undefined;
        // In `class Model(Model)`, the base is an import that the class itself then hides.
        if (!parent || parent === type) foreign.push(lastPart(entity?.name ?? ''));
        else if (!seen.has(parent)) {
          seen.add(parent);
          const passed = expressionItems(base).map((item) => this.annotations.typeOf(item, context));
          climb(parent, passed);
        }
      }
      chain.unshift({ type, variables });
    };
    climb(root, typeArguments);
    const open = foreign.some((name) => !KNOWN_BASE.test(name));
    return { chain, flavour: flavourOf(root, foreign), open, foreignBases: foreign };
  }

  /** Those of `class Page[T]` or of `Generic[T]`, and otherwise those that the bases mention. */
  private typeParametersOf({ declaration, scope }: Class): string[] {
    if (declaration.typeParameters.length > 0) return declaration.typeParameters;
    const variablesIn = (expression: Expression): string[] => {
      if (expression.kind !== 'name') return expressionItems(expression).flatMap(variablesIn);
      const entity = this.modules.resolve(scope, expression.name);
      return entity && isTypeVariable(entity) ? [entity.name] : [];
    };
    const generic = declaration.bases.filter((base) => lastPart(expressionHead(base)) === 'Generic');
    return [
      ...new Set((generic.length > 0 ? generic : declaration.bases).flatMap(expressionItems).flatMap(variablesIn)),
    ];
  }
}

function flavourOf({ declaration }: Class, foreignBases: string[]): Lineage['flavour'] {
  if (foreignBases.includes('TypedDict')) return 'dictionary';
  if (foreignBases.some((name) => /(?:Base|Generic)Model$/.test(name))) return 'model';
  return foreignBases.includes('NamedTuple') || declaration.decorators.includes('dataclass') ? 'record' : 'plain';
}
