// Describes a class or a TypedDict, with all that it inherits.
import type { Member, ObjectType, Parameter, Signature, TypeRef } from '../../../schema/type-graph.ts';
import { isObject, refName } from '../../graph/resolve.ts';
import type { ClassDeclaration } from './declarations.ts';
import { isRemovalStub } from './exports.ts';
import { expressionHead } from './expression.ts';
import { defaultOf, isOptional } from './fields.ts';
import type { Ancestor, Class, Lineage } from './lineage.ts';
import { declaredSignatures, type GraphParts, graphMemberOf, parameterOf } from './members.ts';
import { type Entity, isClass, isPublicName } from './modules.ts';

const PYDANTIC_SETTINGS = ['Config', 'model_config', 'model_fields_set'];
/** For a class with no `__init__` in sight. */
const ANY_KEYWORDS: Parameter = { name: 'kwargs', type: 'unknown', passed: 'keywords', optional: true };

export class Classes {
  /** Members that mention no type variable are the same object in every class that inherits them. */
  private readonly shared = new Map<Entity, Member>();

  constructor(private readonly building: GraphParts) {}

  describe(type: Class, { chain: whole, flavour, open }: Lineage, self: TypeRef): ObjectType {
    // A nested class describes a field. An SDK has thousands, and each would repeat the methods of a base with no fields.
    const chain =
      type.scope.kind === 'module'
        ? whole
        : whole.filter((ancestor) => ancestor.type === type || hasFields(ancestor.type));
    const members = new Map<string, Member>();
    for (const ancestor of chain.toReversed()) this.addMembers(members, ancestor, self, flavour);
    if (flavour === 'model') for (const name of PYDANTIC_SETTINGS) members.delete(name);

    const object: ObjectType = { members: Object.fromEntries(members) };
    const parents = this.parentsOf(type);
    if (parents.length > 0) object.extends = parents;
    if (open) this.building.incomplete.add(object);
    if (flavour === 'dictionary') return object;

    const method = (name: string) => this.signatures(chain, name, self);
    const calls = method('__call__');
    if (calls) object.calls = calls;
    const iterator = (method('__iter__') ?? method('__aiter__'))?.[0]?.returns;
    if (iterator && isObject(iterator) && iterator.yields) object.yields = iterator.yields;
    const implied = () => (flavour === 'record' ? this.fieldsAsParameters(chain) : [ANY_KEYWORDS]);
    const written = flavour === 'record' ? undefined : method('__init__')?.map(({ parameters }) => parameters);
    object.constructs = (written ?? [implied()]).map((parameters) => ({ parameters, returns: self }));
    return object;
  }

  private parentsOf(type: Class): string[] {
    const bases = type.declaration.bases.map((base) => this.building.modules.resolve(type.scope, expressionHead(base)));
    return bases.filter(isClass).flatMap((base) => (base !== type && refName(this.building.refer(base))) || []);
  }

  private addMembers(
    members: Map<string, Member>,
    ancestor: Ancestor,
    self: TypeRef,
    flavour: Lineage['flavour'],
  ): void {
    const { modules } = this.building;
    const { type } = ancestor;
    for (const name of [...type.declaration.names.keys(), ...modules.lazyNames(type).keys()]) {
      const visible = flavour === 'dictionary' ? !name.startsWith('__') : isPublicName(name);
      const entity = visible ? modules.attribute(type, name) : undefined;
      if (!entity || (isClass(entity) && entity.scope === type && isDescription(entity.declaration))) continue;
      if (isRemovalStub(modules, entity)) members.delete(name);
      else members.set(name, this.shared.get(entity) ?? this.member(entity, ancestor, self, flavour));
    }
  }

  private member(entity: Entity, ancestor: Ancestor, self: TypeRef, flavour: Lineage['flavour']): Member {
    let particular = false;
    const member = graphMemberOf(this.building, entity, (name) => {
      const type = variableIn(ancestor, self, name);
      particular ||= type !== undefined;
      return type;
    });
    if (entity.kind === 'defined' && entity.declaration.kind === 'variable') {
      const field = { declaration: entity.declaration, owner: ancestor.type, type: member.type };
      if (isOptional(this.building.annotations, field, flavour)) member.optional = true;
    }
    if (!particular) this.shared.set(entity, member);
    return member;
  }

  private signatures(chain: Ancestor[], name: string, self: TypeRef): Signature[] | undefined {
    const ancestor = chain.find(({ type }) => type.declaration.names.has(name));
    const method = ancestor?.type.declaration.names.get(name);
    if (!ancestor || method?.kind !== 'function') return undefined;
    const variable = (name: string) => variableIn(ancestor, self, name);
    return declaredSignatures(this.building, method, { scope: ancestor.type, variable });
  }

  private fieldsAsParameters(chain: Ancestor[]): Parameter[] {
    const parameters = new Map<string, Parameter>();
    for (const { type, variables } of chain.toReversed()) {
      const context = { scope: type, variable: (name: string) => variables.get(name) };
      for (const [name, field] of type.declaration.names) {
        if (field.kind !== 'variable' || !field.annotation || field.instance) continue;
        if (this.building.annotations.formOf(field.annotation, type) === 'ClassVar') continue;
        parameters.set(name, parameterOf(this.building, { ...field, name, value: defaultOf(field.value) }, context));
      }
    }
    return [...parameters.values()];
  }
}

/** A nested class of bare annotations offers nothing at run time. It is reached through the field or call that it describes. */
function isDescription({ names }: ClassDeclaration): boolean {
  return [...names].every(([name, found]) => {
    return found.kind === 'class' || (found.kind === 'variable' && !(found.value && isPublicName(name)));
  });
}

function hasFields({ declaration }: Class): boolean {
  return [...declaration.names].some(
    ([name, found]) => isPublicName(name) && found.kind === 'variable' && !found.instance,
  );
}

function variableIn({ variables }: Ancestor, self: TypeRef, name: string): TypeRef | undefined {
  return name === 'Self' ? self : variables.get(name);
}
