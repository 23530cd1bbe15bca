import {
  assign,
  at,
  block,
  branch,
  cast,
  either,
  literal,
  loop,
  member,
  type Node,
  name,
  perhaps,
  statement,
  withResultUse,
  withTemporary,
} from '../../tree.ts';
import { bindTarget, keyOf, loopItemOf, lowerArithmetic, lowerPythonExpression } from './expressions.ts';
import { lowerPythonAnnotation, lowerPythonClass, lowerPythonFunction, undecorated } from './functions.ts';
import { namedChildrenOf, type Source, spanOf } from './nodes.ts';
import { lowerPattern } from './patterns.ts';

export function lowerBlock(source: Source | null | undefined): Node {
  if (!source) return lowerPythonExpression(source);
  return block(
    spanOf(source),
    namedChildrenOf(source).map((part) => statement(spanOf(part), lowerStatement(part))),
  );
}

function lowerStatement(source: Source): Node {
  const span = spanOf(source);
  const field = (key: string) => source.childForFieldName(key);
  switch (source.type) {
    case 'expression_statement':
      return block(
        span,
        namedChildrenOf(source).map((part) => withResultUse(lowerStatement(part), { isDropped: true })),
      );
    case 'assignment': {
      const right = field('right');
      const value = cast(right ? lowerStatement(right) : either(span), lowerPythonAnnotation(field('type')));
      return bindTarget(field('left'), value, 'function');
    }
    case 'augmented_assignment': {
      const target = lowerPythonExpression(field('left'));
      const value = lowerArithmetic(span, field('operator')?.type[0], target, lowerPythonExpression(field('right')));
      return assign(target, value, 'function');
    }
    case 'function_definition':
    case 'class_definition':
    case 'decorated_definition': {
      const { definition, decorators } = undecorated(source);
      const lower = definition.type === 'class_definition' ? lowerPythonClass : lowerPythonFunction;
      return assign(
        lowerPythonExpression(definition.childForFieldName('name')),
        lower(definition, decorators),
        'function',
      );
    }
    case 'if_statement': {
      const arms = [source, ...source.childrenForFieldName('alternative')];
      return arms.reduceRight((rest, arm) => {
        if (arm.type === 'else_clause') return lowerBlock(arm.childForFieldName('body'));
        const test = lowerPythonExpression(arm.childForFieldName('condition'));
        return branch(span, test, narrowed(test, lowerBlock(arm.childForFieldName('consequence'))), rest);
      }, either(span));
    }
    case 'match_statement':
      return withTemporary(span, lowerPythonExpression(field('subject')), (subject) => [
        namedChildrenOf(field('body')).reduceRight((rest, clause) => {
          const test = lowerPattern(namedChildrenOf(clause)[0] ?? clause, subject);
          return branch(span, test, lowerBlock(clause.childForFieldName('consequence')), rest);
        }, either(span)),
      ]);
    case 'for_statement':
    case 'while_statement': {
      const head = field('left')
        ? bindTarget(field('left'), loopItemOf(source), 'function')
        : lowerPythonExpression(field('condition'));
      const otherwise = lowerBlock(field('alternative')?.childForFieldName('body'));
      return block(span, [loop(span, [head, lowerBlock(field('body'))]), perhaps(otherwise)]);
    }
    case 'try_statement': {
      const parts = (type: RegExp) =>
        namedChildrenOf(source).flatMap((part) => (type.test(part.type) ? lowerStatement(part) : []));
      const body = block(span, parts(/^(block|else_clause)$/));
      return at(span, { kind: 'try', body, handlers: parts(/^except/), finalizer: parts(/^finally/)[0] });
    }
    case 'assert_statement':
      return branch(
        span,
        lowerPythonExpression(namedChildrenOf(source)[0]),
        either(span),
        at(span, { kind: 'return', value: either(span) }),
      );
    case 'block':
    case 'ERROR':
      return lowerBlock(source);
    case 'except_clause':
    case 'else_clause':
    case 'finally_clause':
    case 'with_statement':
    case 'with_clause':
    case 'with_item':
      return block(span, namedChildrenOf(source).map(lowerStatement));
    case 'as_pattern': {
      const value = lowerPythonExpression(namedChildrenOf(source)[0]);
      const bound = bindTarget(namedChildrenOf(field('alias'))[0], value, 'function');
      if (bound.kind === 'assign') bound.binds = source.parent?.type === 'with_item' ? 'entered' : 'caught';
      return bound;
    }
    case 'return_statement':
      return at(span, { kind: 'return', value: lowerPythonExpression(namedChildrenOf(source)[0]) });
    case 'raise_statement':
      return at(span, { kind: 'return', value: block(span, [lowerPythonExpression(source), either(span)]) });
    case 'break_statement':
    case 'continue_statement':
      return at(span, { kind: 'jump' });
    case 'global_statement':
    case 'nonlocal_statement':
      return at(span, { kind: 'outer', names: namedChildrenOf(source).map(({ text }) => text) });
    case 'import_statement':
      return block(span, source.childrenForFieldName('name').map(lowerImport));
    case 'import_from_statement':
      return lowerFromImport(source);
    default:
      return lowerPythonExpression(source);
  }
}

/** Under `isinstance(x, T)`, `x` is as good as annotated. */
function narrowed(test: Node, body: Node): Node {
  if (test.kind === 'and') return narrowed(test.left, narrowed(test.right, body));
  if (test.kind !== 'call' || test.callee.kind !== 'name' || test.callee.name !== 'isinstance') return body;
  const [subject, type] = test.args;
  if (subject?.kind !== 'name' || type?.kind === 'list') return body;
  return block(body, [assign(subject, cast(subject, type), 'block'), body], true);
}

function lowerModule(source: Source): Node {
  const span = spanOf(source);
  return at(span, { kind: 'import', specifier: source.text.replace(/\s/g, '') });
}

function lowerImport(source: Source): Node {
  const span = spanOf(source);
  const alias = source.childForFieldName('alias');
  const dotted = source.childForFieldName('name') ?? source;
  if (alias) return assign(name(span, alias.text), lowerModule(dotted), 'function');
  const top = namedChildrenOf(dotted)[0] ?? dotted;
  return block(span, [lowerModule(dotted), assign(name(span, top.text), lowerModule(top), 'function')]);
}

function lowerFromImport(source: Source): Node {
  const span = spanOf(source);
  const module = lowerModule(source.childForFieldName('module_name') ?? source);
  const names = source.childrenForFieldName('name');
  if (names.length === 0) {
    const callee = member(span, name(span, 'Object'), literal(span, 'assign'));
    return at(span, { kind: 'call', callee, args: [name(span, '%namespace'), module] });
  }
  return withTemporary(span, module, (imported) =>
    names.map((part) => {
      const key = keyOf(part.childForFieldName('name') ?? part);
      const local = name(key, (part.childForFieldName('alias') ?? part).text);
      return assign(local, member(key, imported, key, 'import'), 'function');
    }),
  );
}
