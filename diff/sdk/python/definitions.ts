// Reads the header of a function or a class from its syntax node.
import type { Node } from 'web-tree-sitter';
import { codeOfBody, maySend, noticeInDocstring, noticeInWarning, operationIn, refusesIn } from './body-text.ts';
import type { ClassDeclaration, DeclaredParameter, DeclaredVariable, FunctionDeclaration } from './declarations.ts';
import { type Expression, expressionHead, expressionItems, lastPart, stringsOf } from './expression.ts';

export type Parse = (text: string) => Expression;

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function fieldText(node: Node, field: string): string {
  return node.childForFieldName(field)?.text ?? '';
}

export function expressionAt(node: Node, field: string, parse: Parse): Expression | undefined {
  const text = fieldText(node, field);
  return text ? parse(text) : undefined;
}

/** With no members yet. */
export function classAt(node: Node, decorators: Expression[], parse: Parse): ClassDeclaration {
  const listed = (field: string) => expressionItems(parse(`[${fieldText(node, field).slice(1, -1)}]`));
  return {
    kind: 'class',
    line: lineOf(node),
    names: new Map(),
    bases: listed('superclasses'),
    typeParameters: listed('type_parameters').map((item) => (item.kind === 'pair' ? item.key : expressionHead(item))),
    decorators: decorators.map(nameOf),
    deprecated: noticeInDecorators(decorators) ?? noticeInDocstring(fieldText(node, 'body')),
  };
}

export function functionDeclarationAt(node: Node, decorators: Expression[], parse: Parse): FunctionDeclaration {
  const body = fieldText(node, 'body');
  const operation = operationIn(body);
  return {
    kind: 'function',
    line: lineOf(node),
    overloads: [{ parameters: parametersAt(node, parse), returns: expressionAt(node, 'return_type', parse) }],
    decorators: decorators.map(nameOf),
    decoratedWith: decorators,
    isAsync: node.firstChild?.type === 'async' && !/\byield\b/.test(codeOfBody(body)),
    deprecated: noticeInDecorators(decorators) ?? noticeInDocstring(body) ?? noticeInWarning(body),
    refuses: refusesIn(body),
    operation,
    local: !operation && !maySend(body),
    body,
  };
}

/** Adds a later definition to a function's overloads. Callers see those, and never the implementation's signature. */
export function addOverload(earlier: FunctionDeclaration, later: FunctionDeclaration): void {
  if (later.decorators.includes('overload')) {
    earlier.overloads.push(...later.overloads);
    // One deprecated overload does not deprecate the function.
    if (later.deprecated === undefined) earlier.deprecated = undefined;
  } else earlier.deprecated ??= later.deprecated;
  earlier.operation ??= later.operation;
  earlier.local = later.local;
  earlier.body = later.body;
  earlier.decoratedWith = later.decoratedWith;
}

/** What `__init__` assigns to `self`. An attribute that is given a parameter has its type. */
export function attributesAt(
  node: Node,
  { overloads }: FunctionDeclaration,
  parse: Parse,
): [string, DeclaredVariable][] {
  return node.descendantsOfType('assignment').flatMap((assignment): [string, DeclaredVariable][] => {
    const name = /^self\.(\w+)$/.exec(fieldText(assignment, 'left'))?.[1];
    if (!name) return [];
    const value = expressionAt(assignment, 'right', parse);
    const parameter = overloads[0]?.parameters.find((given) => given.name === expressionHead(value));
    const annotation = expressionAt(assignment, 'type', parse) ?? parameter?.annotation;
    return [[name, { kind: 'variable', line: lineOf(assignment), annotation, value, instance: true }]];
  });
}

function parametersAt(definition: Node, parse: Parse): DeclaredParameter[] {
  const parameters: DeclaredParameter[] = [];
  let keywordsOnly = false;
  for (const node of definition.childForFieldName('parameters')?.namedChildren ?? []) {
    const [, stars, name, rest] = /^(\**)\s*(\p{ID_Continue}*)\s*(.?)/u.exec(node.text) ?? [];
    const passed = stars ? (stars === '*' ? 'rest' : 'keywords') : keywordsOnly ? 'keyword' : undefined;
    keywordsOnly ||= stars === '*';
    if (node.type === 'positional_separator') for (const earlier of parameters) earlier.isPositionalOnly = true;
    if (!name) continue;
    const typed = rest && { annotation: expressionAt(node, 'type', parse), value: expressionAt(node, 'value', parse) };
    parameters.push({ name, passed, line: lineOf(node), ...typed });
  }
  return parameters;
}

function nameOf(decorator: Expression): string {
  return lastPart(expressionHead(decorator));
}

/** `@deprecated_kwarg` and its like deprecate a parameter, not the function. */
function noticeInDecorators(decorators: Expression[]): string | undefined {
  const marks = /^_?deprecated?(?:_(?:func|method|class|api)\w*)?$/i;
  const decorator = decorators.find((found) => marks.test(nameOf(found)));
  if (!decorator) return undefined;
  const [longest = ''] = stringsOf(decorator).sort((a, b) => b.length - a.length);
  return longest.replace(/\s+/g, ' ').trim();
}
