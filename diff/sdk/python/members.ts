// Describes one variable, function or export as a member of a TypeGraph.
import type { Member, Parameter, Signature, TypeGraph, TypeRef } from '../../../schema/type-graph.ts';
import { refName } from '../../graph/resolve.ts';
import { type AnnotationContext, type Annotations, literalTypeOf, optionsOf, unionOf } from './annotations.ts';
import { type DeclaredParameter, type DeclaredVariable, type FunctionDeclaration, isProperty } from './declarations.ts';
import { type Expression, expressionHead, expressionItems } from './expression.ts';
import {
  type Defined,
  type Entity,
  isClass,
  namesType,
  type PythonModule,
  type PythonModules,
  type PythonScope,
} from './modules.ts';

/** What the parts that build a graph share. */
export interface GraphParts {
  modules: PythonModules;
  annotations: Annotations;
  graph: TypeGraph;
  incomplete: Set<TypeRef>;
  typeOnly: Set<Member>;
  local: Set<Signature>;
  timing: Map<Signature, 'async' | 'sync'>;
  defaults: Map<Member, string>;
  /** Whether code needs it for annotations alone. */
  isTypeOnly(entity: Defined): boolean;
  refer(entity: PythonModule | Defined, typeArguments?: TypeRef[]): TypeRef;
  /** As `refer`, but for an enum it gives the class with its constants, not the values that it allows. */
  referToObject(entity: Defined): TypeRef;
  locate<What extends Member | TypeRef>(what: What, module: PythonModule, line: number): What;
}

export function graphMemberOf(building: GraphParts, entity: Entity, variable: AnnotationContext['variable']): Member {
  if (entity.kind === 'foreign') return { type: 'unknown' };
  if (entity.kind === 'module') {
    return building.locate(withNotice({ type: building.refer(entity) }, entity.outline.deprecated), entity, 1);
  }
  const { declaration, module, scope } = entity;
  const context = { scope, variable };
  let type: TypeRef;
  if (declaration.kind === 'class' || namesType(entity)) type = building.referToObject(entity);
  else if (declaration.kind === 'variable') type = variableType(building, declaration, context);
  else if (isProperty(declaration)) {
    type = building.annotations.typeOf(declaration.overloads[0]?.returns, context);
  } else type = { members: {}, calls: declaredSignatures(building, declaration, context) };
  const member = withNotice({ type }, declaration.deprecated);
  if (building.isTypeOnly(entity)) building.typeOnly.add(member);
  return building.locate(member, module, declaration.line);
}

function withNotice(member: Member, deprecated: string | undefined): Member {
  return deprecated === undefined ? member : { ...member, deprecated };
}

function variableType(
  building: GraphParts,
  { annotation, value }: DeclaredVariable,
  context: AnnotationContext,
): TypeRef {
  const stated = annotation && building.annotations.typeOf(annotation, context);
  return stated && stated !== 'unknown' ? stated : valueType(building, value, context);
}

/** A constant's type is widened: a new default timeout is no change to the surface. */
function valueType(building: GraphParts, value: Expression | undefined, context: AnnotationContext): TypeRef {
  const literal = literalTypeOf(value)?.literal;
  if (literal !== undefined) return typeof literal as 'string' | 'number' | 'boolean';
  if (value?.kind !== 'call') return 'unknown';
  const callee = building.modules.resolve(context.scope, value.name);
  if (isClass(callee)) return building.refer(callee);
  if (callee?.kind === 'defined' && callee.declaration.kind === 'function') {
    return building.annotations.typeOf(callee.declaration.overloads[0]?.returns, { ...context, scope: callee.scope });
  }
  return /(?:^|\.)cast$/.test(value.name) ? building.annotations.typeOf(expressionItems(value)[0], context) : 'unknown';
}

export function declaredSignatures(
  building: GraphParts,
  declaration: FunctionDeclaration,
  context: AnnotationContext,
): Signature[] {
  const { overloads, decorators, operation } = declaration;
  const bound = context.scope.kind === 'defined' && !decorators.includes('staticmethod');
  return overloads.map(({ parameters, returns }) => {
    // Where one method is both static and bound, each overload decides by its own first parameter.
    const receiver = /^(?:self|cls)$/.test(parameters[0]?.name ?? '') || (bound && !parameters[0]?.passed);
    const signature: Signature = {
      parameters: parameters.slice(Number(receiver)).map((parameter) => parameterOf(building, parameter, context)),
      returns: building.annotations.typeOf(returns, context),
    };
    if (declaration.local) building.local.add(signature);
    const timing = declaredTiming(building.annotations, declaration, context.scope);
    if (timing) building.timing.set(signature, timing);
    if (!operation) return signature;
    building.graph.operations[operation] ??= { response: signature.returns };
    return Object.assign(signature, { operation });
  });
}

/** Whether a call gives a coroutine. Undefined where a decorator or an unannotated `return` may decide that. */
export function declaredTiming(
  annotations: Annotations,
  { isAsync, overloads, decorators, body }: FunctionDeclaration,
  scope: PythonScope,
): 'async' | 'sync' | undefined {
  if (decorators.some((name) => /(?<!a)sync|contextmanager|coroutine/i.test(name))) return undefined;
  const forms = overloads.map(({ returns }) => (returns ? (annotations.formOf(returns, scope) ?? 'own') : undefined));
  if (isAsync || forms.every((form) => form === 'Awaitable' || form === 'Coroutine')) return 'async';
  const isPlain = forms.every((form) =>
    form ? !/^(?:Any|Union|Awaitable|Coroutine|Future|Task)$/.test(form) : !/\breturn\b/.test(body),
  );
  // An object of the package, such as a paginator, may itself be awaitable.
  return isPlain && !overloads.some(({ returns }) => /Async|Await/.test(expressionHead(returns))) ? 'sync' : undefined;
}

/** `**params: Unpack[T]` has the type T; any other `**params` takes whatever it is given. */
export function parameterOf(building: GraphParts, declared: DeclaredParameter, context: AnnotationContext): Parameter {
  const { name, passed, annotation, value, line } = declared;
  let type = withoutSentinel(building, building.annotations.typeOf(annotation, context), value, context);
  if (passed === 'rest') type = { array: type };
  if (passed === 'keywords' && !(annotation && building.annotations.formOf(annotation, context.scope) === 'Unpack')) {
    type = 'unknown';
  }
  const parameter: Parameter = { name, type };
  if (passed) parameter.passed = passed;
  const literal = literalTypeOf(value);
  if (literal) building.defaults.set(parameter, JSON.stringify(literal.literal));
  if (value || passed === 'rest' || passed === 'keywords') parameter.optional = true;
  return building.locate(parameter, context.scope.kind === 'module' ? context.scope : context.scope.module, line);
}

/** In `limit: int | NotGiven = NOT_GIVEN` or `int | None = None`, the second type only says that the parameter is optional. */
function withoutSentinel(
  building: GraphParts,
  type: TypeRef,
  value: Expression | undefined,
  context: AnnotationContext,
): TypeRef {
  const options = optionsOf(type);
  if (options.length === 1 || value?.kind !== 'name') return type;
  if (value.name === 'None') return unionOf(options.filter((option) => option !== 'null'));
  const constant = building.modules.resolve(context.scope, value.name);
  if (constant?.kind !== 'defined' || constant.declaration.kind !== 'variable') return type;
  const made = constant.declaration.value;
  const sentinel = expressionItems(made).length === 0 && building.modules.resolve(constant.scope, expressionHead(made));
  if (!sentinel || !isClass(sentinel)) return type;
  const name = refName(building.refer(sentinel));
  return unionOf(options.filter((option) => refName(option) !== name));
}
