// Which members the modules, classes and objects of a release have, and what those hold.
import { codeOfBody } from '../../../../diff/sdk/python/body-text.ts';
import {
  type DeclaredVariable,
  type FunctionDeclaration,
  isProperty,
} from '../../../../diff/sdk/python/declarations.ts';
import { isRemovalStub } from '../../../../diff/sdk/python/exports.ts';
import {
  type Expression,
  expressionHead,
  expressionItems,
  lastPart,
  parseExpression,
} from '../../../../diff/sdk/python/expression.ts';
import {
  type Defined,
  type Entity,
  isAlias,
  isClass,
  type PythonModule,
  type PythonScope,
} from '../../../../diff/sdk/python/modules.ts';
import type { TypeRef } from '../../../../schema/type-graph.ts';
import { lazilyForeign, undeclaredInModule, undeclaredInObject } from './dynamic.ts';
import type { PythonRelease } from './release.ts';
import { type MemberAnswer, OTHER_VALUE, type SdkFunction, type SdkObject, type SdkValue } from './values.ts';

const UNKNOWN: SdkValue[] = [OTHER_VALUE];
/** How far values are followed through the release's unannotated code. */
const DEEPEST = 8;

interface Context {
  scope: PythonScope;
  receiver?: SdkObject;
}

export class ReleaseMembers {
  #depth = 0;
  readonly #answers = new Map<string, MemberAnswer>();

  constructor(readonly release: PythonRelease) {}

  ofModule(module: PythonModule, name: string): MemberAnswer {
    return this.#remembered(`module ${module.name} ${name}`, () => {
      const entity = this.release.modules.attribute(module, name);
      if (!entity) return undeclaredInModule(this.release, module, name);
      return (entity.kind === 'foreign' && lazilyForeign(module, name)) || this.#present(entity);
    });
  }

  /** With `after`, the search starts at the next ancestor, as that of `super()` does. */
  ofObject(object: SdkObject, name: string, after?: PythonScope): MemberAnswer {
    const { kind, type, typeArguments, isDeclared = false } = object;
    const { ref } = this.release.refer(type, typeArguments);
    return this.#remembered(`${kind} ${isDeclared} ${ref} ${name} ${after?.name}`, () => {
      const { chain } = this.release.lineageOf(type, typeArguments);
      for (const ancestor of chain.slice(chain.findIndex((each) => each.type === after) + 1)) {
        const entity = this.release.modules.attribute(ancestor.type, name);
        if (entity) return this.#present(entity, { kind, type, typeArguments, isDeclared });
      }
      return undeclaredInObject(this.release, object, name);
    });
  }

  /** An answer that is given on the way to another may be cut short, and is not kept. */
  #remembered(question: string, ask: () => MemberAnswer): MemberAnswer {
    const answer = this.#answers.get(question) ?? ask();
    if (this.#depth === 0) this.#answers.set(question, answer);
    return answer;
  }

  methodOf(object: SdkObject, name: string, after?: PythonScope): SdkFunction | undefined {
    const answer = this.ofObject(object, name, after);
    return answer.is === 'present' ? answer.values.find((value) => value.kind === 'function') : undefined;
  }

  valuesOf(entity: Entity, receiver?: SdkObject): SdkValue[] {
    if (entity.kind === 'foreign') return UNKNOWN;
    if (entity.kind === 'module') return [{ kind: 'module', module: entity }];
    if (isRemovalStub(this.release.modules, entity)) return [{ kind: 'stub', entity }];
    if (isClass(entity)) return [{ kind: 'class', type: entity, typeArguments: [] }];
    const { declaration, scope } = entity;
    if (declaration.kind === 'variable') return this.#held(declaration, { scope, receiver });
    const method: SdkFunction = { kind: 'function', entity: entity as Defined<FunctionDeclaration>, receiver };
    if (!isProperty(method.entity.declaration)) return [method];
    return receiver?.kind === 'class' ? UNKNOWN : this.resultOf(method);
  }

  /** What a call gives, once awaited if it must be. */
  resultOf(method: SdkFunction, overloads = method.entity.declaration.overloads): SdkValue[] {
    const { entity, receiver } = method;
    const context = { scope: entity.scope, receiver };
    return overloads.flatMap(({ returns }) => {
      if (returns) return this.#annotated(returns, context);
      const code = codeOfBody(entity.declaration.body);
      const returned = [...code.matchAll(/^\s*return (?!None\b)(?:await )?/gm)];
      if (returned.length === 0 || /\byield\b/.test(code)) return UNKNOWN;
      return allKnown(returned.flatMap((match) => this.#evaluated(expressionFrom(code, match), context)));
    });
  }

  fromType(type: TypeRef): SdkValue[] {
    if (type === 'null') return [];
    if (typeof type === 'string' || 'literal' in type) return UNKNOWN;
    if ('union' in type) return allKnown(type.union.flatMap((option) => this.fromType(option)));
    if ('array' in type) return [{ kind: 'sequence', of: this.fromType(type.array) }];
    if ('map' in type) return [{ kind: 'mapping', of: this.fromType(type.map) }];
    if (!('ref' in type)) return type.yields ? [{ kind: 'sequence', of: this.fromType(type.yields) }] : UNKNOWN;
    const { entity, typeArguments = [] } = this.release.typeNamed(type.ref) ?? {};
    const named = entity && this.release.lineages.asClass(entity);
    if (named) return [{ kind: 'instance', type: named, typeArguments, isDeclared: true }];
    const aliased = entity?.declaration.kind === 'variable' ? entity.declaration.value : undefined;
    return entity && aliased ? this.#bounded(() => this.#annotated(aliased, entity)) : UNKNOWN;
  }

  #present(entity: Entity, receiver?: SdkObject): MemberAnswer {
    const values = this.valuesOf(entity, receiver);
    return { is: 'present', values, entity: entity.kind === 'foreign' ? undefined : entity };
  }

  #held(variable: DeclaredVariable, context: Context): SdkValue[] {
    if (isAlias(variable)) return UNKNOWN;
    return variable.annotation
      ? this.#annotated(variable.annotation, context)
      : this.#evaluated(variable.value, context);
  }

  #annotated(annotation: Expression, { scope, receiver }: Context): SdkValue[] {
    const { annotations } = this.release;
    if (/^[Tt]ype$/.test(annotations.formOf(annotation, scope) ?? '')) return UNKNOWN;
    const chain = receiver ? this.release.lineageOf(receiver.type, receiver.typeArguments).chain : [];
    const variables = chain.find(({ type }) => type === scope)?.variables;
    const variable = (name: string) =>
      name === 'Self' && receiver ? this.release.refer(receiver.type, receiver.typeArguments) : variables?.get(name);
    return this.fromType(annotations.typeOf(annotation, { scope, variable }));
  }

  /** A dotted name, or a call of one, in the release's own code. */
  #evaluated(expression: Expression | undefined, context: Context): SdkValue[] {
    if (expression?.kind !== 'name' && expression?.kind !== 'call') return UNKNOWN;
    const [type] = expressionItems(expression);
    if (type && lastPart(expression.name) === 'cast') return this.#annotated(type, context);
    return this.#bounded(() => {
      const [first = '', ...rest] = expression.name.split('.');
      let values = this.#named(first, context);
      for (const name of rest) values = values.flatMap((value) => this.#memberValues(value, name));
      if (expression.kind === 'name') return values;
      return values.flatMap((callee): SdkValue[] => {
        if (callee.kind === 'class') return [{ ...callee, kind: 'instance', isDeclared: true }];
        return callee.kind === 'function' && !callee.entity.declaration.isAsync ? this.resultOf(callee) : UNKNOWN;
      });
    });
  }

  #named(name: string, { scope, receiver }: Context): SdkValue[] {
    if (name === 'self' && receiver) return [{ ...receiver, kind: 'instance' }];
    if (name === 'cls' && receiver) return [{ ...receiver, kind: 'class' }];
    const entity = this.release.modules.resolve(scope, name);
    // A local variable is named as a submodule or a function may be, but not as a class is.
    const isCertain = entity?.kind !== 'defined' || entity.declaration.kind !== 'variable';
    return entity && isCertain ? this.valuesOf(entity) : UNKNOWN;
  }

  #memberValues(value: SdkValue, name: string): SdkValue[] {
    const isObject = value.kind === 'class' || value.kind === 'instance';
    const answer = isObject
      ? this.ofObject(value, name)
      : value.kind === 'module'
        ? this.ofModule(value.module, name)
        : undefined;
    if (answer?.is !== 'present') return UNKNOWN;
    return isObject && answer.values[0]?.kind === 'other' ? this.#assignedLater(value, name) : answer.values;
  }

  /** For `self._calls = None` in `__init__`, and `self._calls = CallList(self)` in the property that hands it out. */
  #assignedLater(object: SdkObject, name: string): SdkValue[] {
    const assignment = new RegExp(String.raw`^\s*self\.${name} = (?!None\b)`, 'gm');
    const values = this.release.lineageOf(object.type).chain.flatMap(({ type }) =>
      [...type.declaration.names.values()].flatMap((method) => {
        const code = method.kind === 'function' && method.body.includes(name) ? codeOfBody(method.body) : '';
        const context = { scope: type, receiver: object };
        return [...code.matchAll(assignment)].flatMap((match) => {
          const value = expressionFrom(code, match);
          return this.#importedIn(code, value, type.module) ?? this.#evaluated(value, context);
        });
      }),
    );
    return values.length > 0 ? allKnown(values) : UNKNOWN;
  }

  /** An instance of a class that the function itself imports. */
  #importedIn(code: string, value: Expression, module: PythonModule): SdkValue[] | undefined {
    const name = value.kind === 'call' && /^\w+$/.test(value.name) && expressionHead(value);
    const from = name && new RegExp(String.raw`from ([\w.]+) import ${name}\b`).exec(code)?.[1];
    const type = from ? this.release.modules.imported(module, from, name) : undefined;
    return isClass(type) ? [{ kind: 'instance', type, typeArguments: [] }] : undefined;
  }

  #bounded(follow: () => SdkValue[]): SdkValue[] {
    if (this.#depth >= DEEPEST) return UNKNOWN;
    this.#depth += 1;
    const values = follow();
    this.#depth -= 1;
    return values;
  }
}

/** A union that has an unknown arm may have any member. */
function allKnown(values: SdkValue[]): SdkValue[] {
  return values.some(({ kind }) => kind === 'other') ? UNKNOWN : values;
}

/** The expression that follows a match, up to the end of its logical line. */
function expressionFrom(code: string, match: RegExpExecArray): Expression {
  const start = match.index + match[0].length;
  let end = start;
  for (let open = 0; end < code.length && (open > 0 || code[end] !== '\n'); end += 1) {
    open += Number('([{'.includes(code.charAt(end))) - Number(')]}'.includes(code.charAt(end)));
  }
  return parseExpression(code.slice(start, end));
}
