// A call that took a callback of the form `(error, result)`, and now gives a promise.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type Edit, indentAt, insertion, replacing } from '../../../rewriting/edits.ts';
import { isCallee, isInvocation, isRequire, lastNameOf, nodesOf } from '../application/syntax.ts';
import { refusedCallback } from '../rules/promisified.ts';
import { armsOf, kindOfType } from '../rules/type-facts.ts';
import {
  callAt,
  callBefore,
  type FixContext,
  type Fixer,
  publicMembersOf,
  signaturesAt,
  spanOfNode,
  typeBeforeOf,
} from './fixer.ts';
import { withoutImport } from './imports.ts';

type Node = TypeScript.Node;
type Call = TypeScript.CallExpression;
type Callback = TypeScript.ArrowFunction | TypeScript.FunctionExpression;

const ERROR = /^_?(?:e|err|error)$/i;
const CALLBACK = /^(?:cb|callback|done|next)$/;

/** The two things that a callback does. */
interface Branches {
  failure: TypeScript.Statement;
  /** The `else` branch, or the statements after the test. */
  success: readonly TypeScript.Statement[];
  /** The success also runs after a failure. */
  fallsThrough: boolean;
}

const statementsOf = (node: TypeScript.Statement) => (ts.isBlock(node) ? node.statements : [node]);

const mentions = (node: Node, name: string): boolean =>
  ts.isIdentifier(node) ? node.text === name : Boolean(ts.forEachChild(node, (child) => mentions(child, name)));

function branchesOf({ body, parameters }: Callback): Branches | undefined {
  const [test, ...rest] = ts.isBlock(body) ? body.statements : [];
  const [error = '', result = ''] = parameters.map(({ name }) => name.getText());
  if (!test || !ts.isIfStatement(test) || test.expression.getText() !== error) return undefined;
  if (test.elseStatement && rest.length > 0) return undefined;
  const success = test.elseStatement ? statementsOf(test.elseStatement) : rest;
  if (success.some((each) => mentions(each, error)) || mentions(test.thenStatement, result)) return undefined;
  const last = statementsOf(test.thenStatement).at(-1);
  const leaves = last && (ts.isReturnStatement(last) || ts.isThrowStatement(last));
  return { failure: test.thenStatement, success, fallsThrough: !test.elseStatement && !leaves && rest.length > 0 };
}

/** As `name(argument)`, where the statements are one call and nothing else. */
function onlyCallIn(statements: readonly TypeScript.Statement[]): string | undefined {
  const code = statements.map((each) => each.getText()).join(' ');
  return /^(?:return )?(\w+\(\w*\));?(?: return;?)?$/.exec(code)?.[1];
}

/** The `new Promise` around a call, where it does nothing but settle as the callback is told. */
function promiseAround(call: Call, callback: Callback, { failure, success }: Branches): Node | undefined {
  const executor = ts.findAncestor(call, ts.isFunctionLike);
  if (!executor || !(ts.isArrowFunction(executor) || ts.isFunctionExpression(executor))) return undefined;
  const { parent, body, parameters } = executor;
  const isAlone = body === call || (call.parent.parent === body && ts.isBlock(body) && body.statements.length === 1);
  if (!isAlone || !ts.isNewExpression(parent) || lastNameOf(parent.expression) !== 'Promise') return undefined;
  const [resolve, reject] = parameters.map(({ name }) => name.getText());
  const [error, result = ''] = callback.parameters.map(({ name }) => name.getText());
  const settles =
    onlyCallIn(statementsOf(failure)) === `${reject}(${error})` && onlyCallIn(success) === `${resolve}(${result})`;
  return settles ? parent : undefined;
}

/** Statements as the body of a function that starts at `indent`, with their comments. */
function blockOf(statements: readonly TypeScript.Statement[], indent: string, unit: string): string {
  const [first, last] = [statements[0], statements.at(-1)];
  if (!first || !last) return '{}';
  const { text } = first.getSourceFile();
  const comment = /^[ \t]*\/\/[^\r\n]*/.exec(text.slice(last.end))?.[0] ?? '';
  const lines = (text.slice(first.pos, last.end).trim() + comment).split(/\r?\n/);
  const former = indentAt(text, first.getStart());
  const moved = lines.map(
    (line) => line && indent + unit + (line.startsWith(former) ? line.slice(former.length) : line),
  );
  return `{\n${moved.join('\n')}\n${indent}}`;
}

/** The arguments of `then`. Two handlers, and not `catch`, which would also get what the first one throws. */
function handlersOf(call: Call, callback: Callback, { failure, success, fallsThrough }: Branches): string | undefined {
  const { text } = call.getSourceFile();
  const code = callback.getText();
  // New indentation would change a string of several lines, and an arrow function has another `this`.
  const hasOwnThis = ts.isFunctionExpression(callback) && /\b(?:this|arguments)\b/.test(code);
  const hasLongString = code.split('`').some((part, index) => index % 2 === 1 && part.includes('\n'));
  if (fallsThrough || hasOwnThis || hasLongString) return undefined;
  const outer = indentAt(text, call.arguments.pos);
  const unit = indentAt(text, failure.parent.getStart()).slice(outer.length) || '  ';
  const [error, result = ''] = callback.parameters.map(({ name }) => name.getText());
  const head = code.startsWith('async') ? 'async ' : '';
  const onFailure = statementsOf(failure).filter(
    (each, _, all) => each !== all.at(-1) || !/^return;?$/.test(each.getText()),
  );
  const handler = (name: string | undefined, body: readonly TypeScript.Statement[]) =>
    `\n${outer}${unit}${head}(${name}) => ${blockOf(body, outer + unit, unit)},`;
  return `${handler(result, success)}${handler(error, onFailure)}\n${outer}`;
}

function takesCallbackAt(position: number, call: Node | undefined, context: FixContext['next']): boolean {
  const isFunction = (arm: TypeScript.Type) => kindOfType(context.checker, arm) === 'function';
  return signaturesAt(call, context).some(
    (each) => each.parameters.length > position && armsOf(each.getTypeParameterAtPosition(position)).some(isFunction),
  );
}

function callbackEdits(call: Call, callback: Node, context: FixContext): Edit[] | undefined {
  const position = call.arguments.length - 1;
  const start = call.arguments[position - 1]?.end ?? call.arguments.pos;
  const chained = (handlers: string) => [{ start, end: call.end, text: `).then(${handlers})` }];
  const isResultDropped = ts.isExpressionStatement(call.parent);
  if (ts.isIdentifier(callback)) {
    const { text: name } = callback;
    const wasCallback = CALLBACK.test(name) || takesCallbackAt(position, callBefore(call, context), context.old);
    return wasCallback && isResultDropped ? chained(`(result) => ${name}(null, result), ${name}`) : undefined;
  }
  if (!ts.isArrowFunction(callback) && !ts.isFunctionExpression(callback)) return undefined;
  const isErrorFirst = callback.parameters.length <= 2 && ERROR.test(callback.parameters[0]?.name.getText() ?? '');
  const branches = isErrorFirst ? branchesOf(callback) : undefined;
  if (!branches) return undefined;
  const promise = promiseAround(call, callback, branches);
  if (promise)
    return [
      { start: promise.getStart(), end: call.getStart(), text: '' },
      { start, end: promise.end, text: ')' },
    ];
  const handlers = isResultDropped ? handlersOf(call, callback, branches) : undefined;
  return handlers ? chained(handlers) : undefined;
}

/**
 * A client that has gained `connect` no longer connects by itself, and no type shows that. Gives the edits that connect
 * it, or undefined where it is made in a place that this fix cannot reach.
 */
function connecting(method: Node, context: FixContext): Edit[] | undefined {
  const { checker, values, files } = context.next;
  const client = ts.isPropertyAccessExpression(method) ? method.expression : undefined;
  if (!client || !publicMembersOf(values.of(client).type).has('connect')) return [];
  if (publicMembersOf(typeBeforeOf(client, context)).has('connect')) return [];
  const name = client.getText();
  if (files.paths.some((file) => files.text(file).includes(`${lastNameOf(client)}.connect(`))) return [];
  const made = ts.isIdentifier(client) ? checker.getSymbolAtLocation(client)?.valueDeclaration : undefined;
  const call = made && ts.isVariableDeclaration(made) ? made.initializer : undefined;
  const statement = made?.parent.parent;
  const isMadeHere = call && isInvocation(call) && !isRequire(call) && call.getSourceFile() === method.getSourceFile();
  if (!isMadeHere || !statement || !ts.isVariableStatement(statement)) return undefined;
  const indent = indentAt(statement.getSourceFile().text, statement.getStart());
  return [insertion(statement.end, `\n${indent}${name}.connect()${statement.getText().endsWith(';') ? ';' : ''}`)];
}

export const callbackAsPromise: Fixer = (node, context) => {
  const call = callAt(node);
  const callback = call && ts.isCallExpression(call) ? call.arguments.at(-1) : undefined;
  if (!call || !ts.isCallExpression(call) || !callback) return [];
  const signatures = signaturesAt(call, context.next);
  const givesPromise = signatures.length > 0 && signatures.every((each) => each.getReturnType().getProperty('then'));
  if (!givesPromise || takesCallbackAt(call.arguments.length - 1, call, context.next)) return [];
  const [own, connects] = [callbackEdits(call, callback, context), connecting(call.expression, context)];
  const edits = own && connects && [...own, ...connects];
  const name = lastNameOf(call.expression);
  const assumptions = [`The promise of \`${name}\` gives what its callback was given.`];
  return edits ? [{ at: call.getStart(), title: `Use the promise of ${name}`, edits, assumptions }] : [];
};

/** `client.get` for `client.get.bind(client)`. */
function withoutBind(method: Node): Node {
  const callee = ts.isCallExpression(method) ? method.expression : undefined;
  return callee && ts.isPropertyAccessExpression(callee) ? callee.expression : method;
}

/** `promisify(client.get).bind(client)` becomes `client.get.bind(client)`. The import goes with its last use. */
export const needlessPromisify: Fixer = (call, context) => {
  const { next } = context;
  const [wrapped] = ts.isCallExpression(call) && refusedCallback(call, next).length > 0 ? call.arguments : [];
  const connects = wrapped && connecting(withoutBind(wrapped), context);
  if (!wrapped || !connects) return [];
  const file = call.getSourceFile();
  const [declared, ...uses] = nodesOf(file).filter((each) => ts.isIdentifier(each) && each.text === 'promisify');
  const isLast = uses.every((use) => isCallee(use) && refusedCallback(use.parent, next).length > 0);
  const unused = (declared && isLast && withoutImport(declared.parent)) || [];
  const edits = [replacing(spanOfNode(call), wrapped.getText()), unused, connects].flat();
  return [{ at: call.getStart(), title: `Call ${lastNameOf(wrapped) ?? 'it'} without promisify`, edits }];
};
