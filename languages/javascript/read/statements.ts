import type * as js from 'oxc-parser';
import {
  assign,
  at,
  block,
  branch,
  either,
  elementOf,
  literal,
  loop,
  member,
  type Node,
  name,
  statement,
  withResultUse,
  withTemporary,
} from '../../tree.ts';
import { lowerExpression, lowerKey } from './expressions.ts';
import { lowerClass, lowerFunction, withContextualTypes } from './functions.ts';
import { lowerDefaultExport, lowerExportAll, lowerImports, lowerNamedExports } from './modules.ts';
import { bindPattern } from './patterns.ts';
import { lowerBase, lowerSignatures, lowerType } from './types.ts';

type Statement = js.Statement | js.Directive;

const HOISTED = new Set([
  'ImportDeclaration',
  'TSTypeAliasDeclaration',
  'TSInterfaceDeclaration',
  'FunctionDeclaration',
]);

export function lowerStatements(sources: Statement[]): Node[] {
  const isHoisted = (source: Statement) =>
    HOISTED.has(source.type === 'ExportNamedDeclaration' ? (source.declaration?.type ?? '') : source.type);
  return [...sources.filter(isHoisted), ...sources.filter((source) => !isHoisted(source))].map(lowerStatement);
}

export function lowerStatement(source: Statement): Node {
  return statement(source, lowerForm(source));
}

function lowerForm(source: Statement): Node {
  switch (source.type) {
    case 'ExpressionStatement':
      return withResultUse(lowerExpression(source.expression), { isDropped: true });
    case 'BlockStatement':
      return block(source, lowerStatements(source.body), true);
    case 'VariableDeclaration':
      return lowerVariables(source, (init) => (init ? lowerExpression(init) : either(source)));
    case 'FunctionDeclaration':
      return declare(source.id, lowerFunction(source));
    case 'ClassDeclaration':
      return declare(source.id, lowerClass(source));
    case 'TSTypeAliasDeclaration':
      return declareType(source.id, lowerType(source.typeAnnotation));
    case 'TSInterfaceDeclaration': {
      const own = at(source, { kind: 'object', properties: lowerSignatures(source.body.body) });
      const bases = source.extends.map((base) =>
        lowerBase(base.expression, base.typeArguments?.params, source.body.body),
      );
      return declareType(source.id, either(source, [own, ...bases]));
    }
    case 'TSEnumDeclaration':
      return declare(source.id, lowerEnum(source));
    case 'IfStatement': {
      const otherwise = source.alternate ? lowerStatement(source.alternate) : undefined;
      return branch(source, lowerExpression(source.test), lowerStatement(source.consequent), otherwise);
    }
    case 'SwitchStatement':
      return lowerSwitch(source);
    case 'ForOfStatement':
    case 'ForInStatement': {
      const { left } = source;
      const right = lowerExpression(source.right);
      const item = source.type === 'ForOfStatement' ? elementOf(right) : block(right, [right, either(right)]);
      const binding = left.type === 'VariableDeclaration' ? lowerVariables(left, () => item) : bindPattern(left, item);
      return loop(source, [binding, lowerStatement(source.body)]);
    }
    case 'ForStatement': {
      const lower = (part: js.ForStatement['init']) => {
        if (!part) return either(source);
        return part.type === 'VariableDeclaration' ? lowerStatement(part) : lowerExpression(part);
      };
      const turn = [lower(source.test), lowerStatement(source.body), lower(source.update)];
      return block(source, [lower(source.init), loop(source, turn)], true);
    }
    case 'WhileStatement':
    case 'DoWhileStatement':
      return loop(source, [lowerExpression(source.test), lowerStatement(source.body)]);
    case 'TryStatement':
      return at(source, {
        kind: 'try',
        body: lowerStatement(source.block),
        handlers: source.handler ? [lowerCatch(source.handler)] : [],
        finalizer: source.finalizer ? lowerStatement(source.finalizer) : undefined,
      });
    case 'TSModuleDeclaration': {
      if (source.id.type !== 'Identifier' || source.body?.type !== 'TSModuleBlock' || source.declare)
        return either(source);
      const exports = name(source, 'exports');
      const created = assign(exports, at(source, { kind: 'object', properties: [] }), 'block');
      return declareType(source.id, block(source, [created, ...lowerStatements(source.body.body), exports], true));
    }
    case 'ReturnStatement':
      return at(source, { kind: 'return', value: source.argument ? lowerExpression(source.argument) : either(source) });
    case 'ThrowStatement':
      return at(source, { kind: 'return', value: block(source, [lowerExpression(source.argument), either(source)]) });
    case 'BreakStatement':
    case 'ContinueStatement':
      return at(source, { kind: 'jump', isFar: source.type === 'ContinueStatement' || source.label !== null });
    case 'LabeledStatement':
      return at(source, { kind: 'breakable', body: lowerStatement(source.body) });
    case 'ImportDeclaration':
      return lowerImports(source);
    case 'ExportNamedDeclaration':
      return block(source, [
        ...(source.declaration ? [lowerForm(source.declaration)] : []),
        ...lowerNamedExports(source),
      ]);
    case 'ExportDefaultDeclaration':
      return lowerDefaultExport(source);
    case 'ExportAllDeclaration':
      return lowerExportAll(source);
    case 'TSExportAssignment':
      return assign(
        member(source, name(source, 'module'), literal(source, 'exports')),
        lowerExpression(source.expression),
      );
    case 'TSImportEqualsDeclaration': {
      const { moduleReference: reference } = source;
      if (reference.type !== 'TSExternalModuleReference') return either(source);
      return declare(source.id, at(source, { kind: 'import', specifier: reference.expression.value }));
    }
    default:
      return either(source);
  }
}

function lowerCatch({ param, body }: js.CatchClause): Node {
  return block(body, [...(param ? [bindPattern(param, either(param), 'block')] : []), lowerStatement(body)], true);
}

function declare(id: js.BindingIdentifier | null, value: Node): Node {
  return id ? assign(name(id, id.name), value, 'block') : value;
}

/** A type may share its name with a value, which it must not hide. */
function declareType(id: js.BindingIdentifier, type: Node): Node {
  return declare(id, either(id, [type, name(id, id.name)]));
}

function lowerVariables(source: js.VariableDeclaration, valueFor: (init: js.Expression | null) => Node): Node {
  const declares = source.kind === 'var' ? 'function' : 'block';
  return block(
    source,
    source.declarations.map(({ id, init }) =>
      bindPattern(id, valueFor(init && withContextualTypes(id, init)), declares),
    ),
  );
}

function lowerEnum(source: js.TSEnumDeclaration): Node {
  const properties = source.body.members.map(({ start, end, id, initializer }) => {
    const value = initializer ? lowerExpression(initializer) : either(id);
    return { start, end, key: lowerKey({ key: id, computed: false }), value };
  });
  return at(source, { kind: 'object', properties });
}

const LEAVING = new Set(['BreakStatement', 'ContinueStatement', 'ReturnStatement', 'ThrowStatement']);

function leaves(body: js.Statement[]): boolean {
  const last = body.at(-1);
  return last?.type === 'BlockStatement' ? leaves(last.body) : LEAVING.has(last?.type ?? '');
}

/** A chain of `if`s with `default` last. A case that falls through also runs the next one's statements. */
function lowerSwitch(source: js.SwitchStatement): Node {
  const chain = withTemporary(source, lowerExpression(source.discriminant), (subject) => {
    const arms: { test?: Node; isDefault: boolean; body: Node }[] = [];
    for (const clause of source.cases.toReversed()) {
      const test = clause.test && at(clause, { kind: 'equals', left: subject, right: lowerExpression(clause.test) });
      const next = arms.at(-1);
      if (next && clause.consequent.length === 0) {
        if (test) next.test = next.test ? at(clause, { kind: 'or', left: test, right: next.test }) : test;
        else next.isDefault = true;
        continue;
      }
      const following = next && !leaves(clause.consequent) ? [next.body] : [];
      const body = block(clause, [...lowerStatements(clause.consequent), ...following]);
      arms.push({ test: test ?? undefined, isDefault: !test, body });
    }
    const fallback = arms.find((arm) => arm.isDefault)?.body ?? either(source);
    return [arms.reduce((rest, { test, body }) => (test ? branch(body, test, body, rest) : rest), fallback)];
  });
  return at(source, { kind: 'breakable', body: block(source, [chain], true) });
}
