// Makes an application's conditions and error handling visible to the runner's hooks, without changing what they do.
import type { Class, MemberExpression, Node, VariableDeclaration } from 'oxc-parser';
import { isFieldName } from '../../world.ts';
import type { Edits } from './edits.ts';
import { bare, childNodesOf, isFunctionNode, isPure, nameOf } from './syntax.ts';

export const HOOK = '__headwater';
/** These stand for a top-level `await` while the module is turned into CommonJS, which has none. */
export const AWAIT_MARKS = { open: '__headwaterAwait(', close: '__headwaterAwaited)' };

const COMPARISON = /^([=!]==?|[<>]=?)$/;
const quotedName = (node: Node) => JSON.stringify(nameOf(node));

function condition(wrapped: Node, edits: Edits): void {
  const node = bare(wrapped);
  if (node.type === 'UnaryExpression' && node.operator === '!') condition(node.argument, edits);
  // The left side of a logical expression is a condition wherever that stands.
  else if (node.type === 'LogicalExpression') condition(node.right, edits);
  else if (/^(Identifier|(Member|Call|Await)Expression)$/.test(node.type)) {
    edits.wrap(wrapped, ` ${HOOK}.test(`, `,${quotedName(node)})`);
  }
}

function membership(value: Node, collection: string, edits: Edits): void {
  if (!nameOf(value) || bare(value).type === 'Literal') return;
  edits.wrap(value, `${HOOK}.among(`, `,${quotedName(value)},()=>(${collection}))`);
}

/** Reads a member by a computed key. */
export function rekey({ object, end, optional }: MemberExpression, key: string, edits: Edits): void {
  edits.replace({ start: object.end, end }, `${optional ? '?.' : ''}[${key}]`);
}

const MEMBERS_OF_DATA = new Set(
  [String, Number, Date].flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype)),
);

/** In `db.email.count()` neither name is a column, though a stand-in would take both for one. */
function notData(node: Node, edits: Edits): void {
  if (node.type !== 'MemberExpression' || node.computed || node.property.type !== 'Identifier') return;
  if (isFieldName(node.property.name)) rekey(node, `${HOOK}.service("${node.property.name}")`, edits);
}

/** Keeps the constructor's parameter types, which a dependency injector goes by. */
function dependencies({ body }: Class, edits: Edits): void {
  const initializer = body.body.find((member) => member.type === 'MethodDefinition' && member.kind === 'constructor');
  if (initializer?.type !== 'MethodDefinition') return;
  const entries = initializer.value.params.map((wrapped, position) => {
    const parameter = wrapped.type === 'TSParameterProperty' ? wrapped.parameter : wrapped;
    const type = parameter.typeAnnotation?.typeAnnotation;
    const typeName = type?.type === 'TSTypeReference' ? edits.textOf(type.typeName) : 'undefined';
    if (parameter.type === 'AssignmentPattern') return `default${position}:undefined`;
    return `${JSON.stringify(nameOf(parameter) || `parameter${position}`)}:()=>${typeName}`;
  });
  edits.insert(body.start + 1, `static{Object.defineProperty(this,"__dependencies",{value:{${entries}}})}`);
}

const CONTAINER = /^(Object|Array|New)Expression$/;

/** Lets the runner see what a variable holds once the run is over. */
function variables({ kind, declarations, declare }: VariableDeclaration, edits: Edits): void {
  for (const { id, init, end } of declare ? [] : declarations) {
    if (id.type !== 'Identifier') continue;
    const rest = `,"${id.name}",()=>${id.name})`;
    const type = init ? bare(init).type : '';
    if (init && (CONTAINER.test(type) || (kind !== 'const' && type === 'Literal')))
      edits.wrap(init, `${HOOK}.keep(`, rest);
    // The variable of a loop has no initialiser, and can be given none.
    else if (!init && kind === 'let' && !/^\s+(of|in)\s/.test(edits.original.slice(end, end + 8)))
      edits.insert(end, `=${HOOK}.keep(void 0${rest}`);
  }
}

type Rules = { [Type in Node['type']]?: (node: Node & { type: Type }, edits: Edits) => void };

const RULES: Rules = {
  IfStatement: ({ test }, edits) => condition(test, edits),
  ConditionalExpression: ({ test }, edits) => condition(test, edits),
  LogicalExpression: ({ left }, edits) => condition(left, edits),
  BinaryExpression(node, edits) {
    const { left, right, operator } = node;
    if (!COMPARISON.test(operator)) return;
    if (left.type === 'UnaryExpression' && left.operator === 'typeof') {
      if (!isPure(left.argument) || right.type !== 'Literal') return;
      edits.wrap(
        left,
        `${HOOK}.typeOf(`,
        `,${edits.textOf(right)},${quotedName(left.argument)},()=>${edits.textOf(left.argument)})`,
      );
      return;
    }
    edits.wrap(node, ` ${HOOK}.compare("${operator}",`, `,${quotedName(left)},${quotedName(right)})`);
    edits.replace({ start: left.end, end: right.start }, ',');
  },
  SwitchStatement({ discriminant, cases }, edits) {
    const options = cases.flatMap(({ test }) => (test && isPure(test) ? edits.textOf(test) : []));
    membership(discriminant, `[${options}]`, edits);
  },
  MemberExpression({ object, property, computed }, edits) {
    const isError = /^errors?$/.test(nameOf(object));
    if (!computed && !isError && !MEMBERS_OF_DATA.has(nameOf(property))) notData(bare(object), edits);
    if (computed && isPure(object)) membership(property, edits.textOf(object), edits);
  },
  CallExpression({ callee, arguments: [first, second] }, edits) {
    if (callee.type !== 'MemberExpression') return;
    const method = nameOf(callee);
    notData(callee, edits);
    if (!first || second || first.type === 'SpreadElement') return;
    if (/^(startsWith|endsWith|includes)$/.test(method) && first.type === 'Literal') {
      if (isPure(callee.object))
        edits.wrap(first, `${HOOK}.part(`, `,${quotedName(callee.object)},()=>${edits.textOf(callee.object)})`);
      return;
    }
    if (method === 'catch') edits.wrap(first, `${HOOK}.catching(`, ')');
    else if (/^(includes|has|get|indexOf)$/.test(method) && isPure(callee.object)) {
      membership(first, edits.textOf(callee.object), edits);
    }
  },
  CatchClause({ param, body }, edits) {
    if (!param) edits.insert(body.start, '(__error)');
    const error = param ? (param.type === 'Identifier' ? param.name : '"an error"') : '__error';
    edits.insert(body.start + 1, `${HOOK}.caught(${error});`);
  },
  VariableDeclaration: variables,
  PropertyDefinition({ key, value, static: isStatic }, edits) {
    // Other fields are seen through their instance.
    const isHidden = isStatic || key.type === 'PrivateIdentifier' || nameOf(key).startsWith('_');
    if (isHidden && value && CONTAINER.test(bare(value).type))
      edits.wrap(value, `${HOOK}.keep(`, `,${JSON.stringify(edits.textOf(key))})`);
  },
  ClassDeclaration: dependencies,
  ClassExpression: dependencies,
  Decorator: (node, edits) => edits.replace(node, ''),
};

export function instrument(node: Node, edits: Edits, atTopLevel = true): void {
  (RULES[node.type] as ((node: Node, edits: Edits) => void) | undefined)?.(node, edits);
  if (atTopLevel && node.type === 'AwaitExpression') {
    edits.replace({ start: node.start, end: node.start + 'await'.length }, AWAIT_MARKS.open);
    edits.wrap(node, '', `,${AWAIT_MARKS.close}`);
  }
  for (const child of childNodesOf(node)) instrument(child, edits, atTopLevel && !isFunctionNode(node));
}
