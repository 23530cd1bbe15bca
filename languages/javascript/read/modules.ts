// ES imports and exports, as their CommonJS equivalents.
import type * as js from 'oxc-parser';
import { assign, at, block, literal, member, type Node, name } from '../../tree.ts';
import { lowerExpression } from './expressions.ts';
import { lowerStatement } from './statements.ts';

export function lowerImports(source: js.ImportDeclaration): Node {
  const module = moduleOf(source.source);
  const bindings = source.specifiers.map((specifier) => {
    const local = name(specifier.local, specifier.local.name);
    if (specifier.type === 'ImportNamespaceSpecifier') return assign(local, module, 'block');
    const key = specifier.type === 'ImportSpecifier' ? keyOf(specifier.imported) : literal(specifier, 'default');
    return assign(local, member(specifier, module, key, 'import'), 'block');
  });
  return block(source, [module, ...bindings]);
}

export function lowerNamedExports(source: js.ExportNamedDeclaration): Node[] {
  if (source.declaration) return declaredBy(source.declaration).map((id) => exportAs(keyOf(id), name(id, id.name)));
  return source.specifiers.map((specifier) => {
    const local = keyOf(specifier.local);
    if (source.source)
      return exportAs(keyOf(specifier.exported), member(specifier, moduleOf(source.source), local, 'import'));
    return exportAs(keyOf(specifier.exported), lowerExpression(specifier.local));
  });
}

export function lowerDefaultExport(source: js.ExportDefaultDeclaration): Node {
  const { declaration } = source;
  const key = literal(source, 'default');
  switch (declaration.type) {
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSDeclareFunction':
    case 'TSInterfaceDeclaration':
      return exportAs(key, lowerStatement(declaration));
    default:
      return exportAs(key, lowerExpression(declaration));
  }
}

export function lowerExportAll(source: js.ExportAllDeclaration): Node {
  if (source.exported) return exportAs(keyOf(source.exported), moduleOf(source.source));
  const callee = member(source, name(source, 'Object'), literal(source, 'assign'));
  return at(source, { kind: 'call', callee, args: [name(source, 'exports'), moduleOf(source.source)] });
}

function moduleOf(specifier: js.StringLiteral): Node {
  return at(specifier, { kind: 'import', specifier: specifier.value });
}

function exportAs(key: Node, value: Node): Node {
  return assign(member(key, name(key, 'exports'), key), value);
}

function keyOf(id: js.ModuleExportName | js.BindingIdentifier): Node {
  return literal(id, id.type === 'Literal' ? id.value : id.name);
}

function declaredBy(declaration: js.Declaration): js.BindingIdentifier[] {
  if (declaration.type === 'VariableDeclaration') return declaration.declarations.flatMap(({ id }) => namesIn(id));
  return declaration.id?.type === 'Identifier' ? [declaration.id] : [];
}

function namesIn(pattern: js.BindingPattern | js.BindingRestElement | null): js.BindingIdentifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesIn(part.type === 'RestElement' ? part : part.value));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}
