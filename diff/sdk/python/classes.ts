// Describes a class or a TypedDict, with all that it inherits.
import type { Member, ObjectType, Signature, TypeRef } from '../../../schema/type-graph.ts';
import { isObject, refName } from '../../graph/resolve.ts';
import type { Context } from './annotations.ts';
import type { ClassDeclaration } from './declarations.ts';
import { type Exports, isTypeVariable } from './exports.ts';
import { type Expression, headOf, itemsOf, lastPart, pairsOf } from './expression.ts';
import { type Building, memberOf, parameterOf, signaturesOf } from './members.ts';
import { type Defined, isClass, isPublic } from './modules.ts';

type Class = Defined<ClassDeclaration>;

/** A class in an inheritance chain, with what its type variables stand for there. */
interface Ancestor {
  type: Class;
  variables: Map<string, TypeRef>;
}

/** Bases from outside the package that add no member of the provider's API. */
const KNOWN_BASE =
  /^(?:object|Generic|Protocol|ABC|TypedDict|NamedTuple|\w*(?:BaseModel|GenericModel|Enum|Exception|Error|Warning)|str|int|[dD]ict)$/;

const PYDANTIC_SETTINGS = ['Config', 'model_config', 'model_fields_set'];

export class Classes {
  /** Members that mention no type variable are the same object in every class that inherits them. */
  private readonly shared = new Map<Defined, Member>();
  private readonly fromCalls = new Map<Defined, Class>();

  constructor(
    private readonly building: Building,
    private readonly exports: Exports,
  ) {}

  /** The class itself, or the one that `Name = TypedDict("Name", {…})` makes. */
  asClass(entity: Defined): Class | undefined {
    if (isClass(entity)) return entity;
    const { declaration } = entity;
    if (declaration.kind !== 'variable' || lastPart(headOf(declaration.value)) !== 'TypedDict') return undefined;
    const { line, value } = declaration;
    const [, fields, ...keywords] = itemsOf(value);
    const names: ClassDeclaration['names'] = new Map();
    for (const [name, annotation] of pairsOf(fields)) names.set(name, { kind: 'variable', line, annotation });
    const bases: Expression[] = [{ kind: 'name', name: headOf(value) }, ...keywords];
    const made: Class = this.fromCalls.get(entity) ?? {
      ...entity,
      declaration: { kind: 'class', line, names, bases, typeParameters: [], decorators: [] },
    };
    this.fromCalls.set(entity, made);
    return made;
  }

  /** Those of `class Page[T]` or of `Generic[T]`, and otherwise those that the bases mention. */
  typeParametersOf({ declaration, scope }: Class): string[] {
    if (declaration.typeParameters.length > 0) return declaration.typeParameters;
    const variablesIn = (expression: Expression): string[] => {
      if (expression.kind !== 'name') return itemsOf(expression).flatMap(variablesIn);
      const entity = this.building.modules.resolve(scope, expression.name);
      return entity && isTypeVariable(entity) ? [entity.name] : [];
    };
    const generic = declaration.bases.filter((base) => lastPart(headOf(base)) === 'Generic');
    return [...new Set((generic.length > 0 ? generic : declaration.bases).flatMap(variablesIn))];
  }

  isDictionary(type: Class): boolean {
    const foreignBases: string[] = [];
    this.climb(type, [], new Map(), foreignBases, [type]);
    return foreignBases.includes('TypedDict');
  }

  describe(type: Class, typeArguments: TypeRef[], self: TypeRef): ObjectType {
    const ancestors = new Map<Class, Ancestor>();
    const foreignBases: string[] = [];
    const parents = this.climb(type, typeArguments, ancestors, foreignBases);
    const isDictionary = foreignBases.includes('TypedDict');
    // A nested class describes a field. An SDK has thousands, and each would repeat the machinery of a base with no fields.
    const matters = (ancestor: Ancestor) =>
      type.scope.kind === 'module' || ancestor.type === type || hasFields(ancestor.type);
    const chain = [...ancestors.values()].reverse().filter(matters);
    const members = new Map<string, Member>();
    for (const ancestor of chain.toReversed()) this.addMembers(members, ancestor, self, isDictionary);
    if (foreignBases.some((name) => /(?:Base|Generic)Model$/.test(name)))
      for (const name of PYDANTIC_SETTINGS) members.delete(name);

    const object: ObjectType = { members: Object.fromEntries(members) };
    if (parents.length > 0) object.extends = parents;
    const isOpen = foreignBases.some((name) => !KNOWN_BASE.test(name));
    if (isOpen) this.building.incomplete.add(object);
    if (isDictionary) return object;

    const method = (name: string) => this.signatures(chain, name, self);
    const calls = method('__call__');
    if (calls) object.calls = calls;
    const iterator = (method('__iter__') ?? method('__aiter__'))?.[0]?.returns;
    if (iterator && isObject(iterator) && iterator.yields) object.yields = iterator.yields;
    const generated = foreignBases.includes('NamedTuple') || type.declaration.decorators.includes('dataclass');
    const anything = {
      parameters: [{ name: 'kwargs', type: { map: 'unknown' }, passed: 'keywords', optional: true }],
    } as const;
    const constructors = generated ? [this.fieldsAsParameters(chain)] : (method('__init__') ?? [anything]);
    object.constructs = constructors.map(({ parameters }) => ({ parameters: [...parameters], returns: self }));
    return object;
  }

  /** Adds a class after all its ancestors, last base first: reversed, that is Python's order of resolution. */
  private climb(type: Class, given: TypeRef[], found: Map<Class, Ancestor>, foreign: string[], path: Class[] = []) {
    const { modules, annotations } = this.building;
    const variables = new Map(this.typeParametersOf(type).map((name, index) => [name, given[index] ?? 'unknown']));
    const context: Context = { scope: type.scope, variable: (name) => variables.get(name) };
    const parents: string[] = [];
    for (const base of type.declaration.bases.filter(({ kind }) => kind !== 'pair').reverse()) {
      const entity = modules.resolve(type.scope, headOf(base));
      const parent = entity?.kind === 'defined' ? this.asClass(entity) : undefined;
      if (!parent || parent === type || path.includes(parent)) foreign.push(lastPart(entity?.name ?? ''));
      else if (!found.has(parent)) {
        const typeArguments = itemsOf(base).map((item) => annotations.typeOf(item, context));
        this.climb(parent, typeArguments, found, foreign, [...path, type]);
      }
      const name = path.length === 0 && isClass(entity) && refName(this.building.refer(entity));
      if (name) parents.unshift(name);
    }
    found.set(type, { type, variables });
    return parents;
  }

  private addMembers(members: Map<string, Member>, ancestor: Ancestor, self: TypeRef, isDictionary: boolean): void {
    const { modules } = this.building;
    const { type } = ancestor;
    for (const name of [...type.declaration.names.keys(), ...modules.lazyNames(type).keys()]) {
      const entity = (isPublic(name) || (isDictionary && !name.startsWith('__'))) && modules.attribute(type, name);
      if (!entity || (isClass(entity) && entity.scope === type && isDescription(entity.declaration))) continue;
      if (this.exports.isStub(entity)) members.delete(name);
      else if (entity.kind !== 'defined')
        members.set(
          name,
          memberOf(this.building, entity, () => undefined),
        );
      else members.set(name, this.shared.get(entity) ?? this.member(entity, ancestor, self, isDictionary));
    }
  }

  private member(entity: Defined, ancestor: Ancestor, self: TypeRef, isDictionary: boolean): Member {
    let particular = false;
    const member = memberOf(this.building, entity, (name) => {
      const type = variableIn(ancestor, self, name);
      particular ||= type !== undefined;
      return type;
    });
    const { declaration } = entity;
    if (isDictionary && declaration.kind === 'variable' && declaration.annotation) {
      if (!this.isRequired(declaration.annotation, ancestor.type)) member.optional = true;
    } else if (declaration.kind === 'variable' && declaration.annotation && !declaration.instance) {
      if (
        hasDefault(declaration.value) &&
        this.building.annotations.formOf(declaration.annotation, ancestor.type) !== 'ClassVar'
      )
        member.optional = true;
    }
    if (!particular) this.shared.set(entity, member);
    return member;
  }

  private isRequired(annotation: Expression, type: Class): boolean {
    const { annotations } = this.building;
    const form = annotations.formOf(annotation, type);
    const [inner] = itemsOf(annotations.unquoted(annotation));
    if (inner && (form === 'Annotated' || form === 'ReadOnly')) return this.isRequired(inner, type);
    if (form === 'Required' || form === 'NotRequired') return form === 'Required';
    return headOf(pairsOf({ kind: 'list', items: type.declaration.bases }).get('total')) !== 'False';
  }

  private signatures(chain: Ancestor[], name: string, self: TypeRef): Signature[] | undefined {
    const ancestor = chain.find(({ type }) => type.declaration.names.has(name));
    const method = ancestor?.type.declaration.names.get(name);
    if (!ancestor || method?.kind !== 'function') return undefined;
    const variable = (name: string) => variableIn(ancestor, self, name);
    return signaturesOf(this.building, method, { scope: ancestor.type, variable });
  }

  private fieldsAsParameters(chain: Ancestor[]): Pick<Signature, 'parameters'> {
    const fields = chain.toReversed().flatMap(({ type, variables }) =>
      [...type.declaration.names].flatMap(([name, field]) => {
        if (field.kind !== 'variable' || !field.annotation || field.instance) return [];
        if (this.building.annotations.formOf(field.annotation, type) === 'ClassVar') return [];
        const context = { scope: type, variable: (name: string) => variables.get(name) };
        return [
          [
            name,
            parameterOf(
              this.building,
              { ...field, name, value: hasDefault(field.value) ? field.value : undefined },
              context,
            ),
          ] as const,
        ];
      }),
    );
    return { parameters: [...new Map(fields).values()] };
  }
}

/** A nested class of bare annotations offers nothing at run time. It is reached through the field or call that it describes. */
function isDescription({ names }: ClassDeclaration): boolean {
  return [...names].every(([name, found]) => {
    return found.kind === 'class' || (found.kind === 'variable' && !(found.value && isPublic(name)));
  });
}

/** `Field(alias="x")` and `field(repr=False)` describe a field without giving it a default. */
function hasDefault(value: Expression | undefined): boolean {
  if (value?.kind !== 'call' || !/field(?:info)?$/i.test(value.name)) return value !== undefined;
  return value.items.some((item) => (item.kind === 'pair' ? /^default/.test(item.key) : headOf(item) !== '...'));
}

function hasFields({ declaration }: Class): boolean {
  return [...declaration.names].some(([name, found]) => isPublic(name) && found.kind === 'variable' && !found.instance);
}

function variableIn({ variables }: Ancestor, self: TypeRef, name: string): TypeRef | undefined {
  return name === 'Self' ? self : variables.get(name);
}
