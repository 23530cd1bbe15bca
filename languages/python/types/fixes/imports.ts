// A name that another module of the package now has, in an import or in a dotted path.
import type { Node } from 'web-tree-sitter';
import { lastPart } from '../../../../diff/sdk/python/expression.ts';
import { isClass } from '../../../../diff/sdk/python/modules.ts';
import { groupsOf } from '../../../../platform/groups.ts';
import { indentAt, replacing } from '../../../rewriting/edits.ts';
import { onlyOf } from '../../../rewriting/fix.ts';
import { isFillerName, respellingOf } from '../../../rewriting/renames.ts';
import { closest, spanOf } from '../../read/nodes.ts';
import type { PythonRelease } from '../release/release.ts';
import { memberNamesOf } from '../release/successors.ts';
import { namesAdvisedFor, type PythonFixContext, type PythonFixer } from './fixer.ts';

const moduleOfPath = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('.')));

function entityAt({ modules }: PythonRelease, path: string) {
  const home = modules.byName.get(moduleOfPath(path));
  return (home && modules.attribute(home, lastPart(path))) ?? modules.byName.get(path);
}

/** A class of the same name elsewhere may be another thing, such as the type of a result where this was a resource. */
function isSameThing(path: string, successor: string, { old, next }: PythonFixContext): boolean {
  const [former, entity] = [entityAt(old, path), entityAt(next, successor)];
  if (!former || !entity || !isClass(former)) return entity !== undefined;
  const [had, has] = [memberNamesOf(old, former), isClass(entity) ? memberNamesOf(next, entity) : []];
  return had.filter((name) => has.includes(name)).length >= had.length / 2;
}

/** Where the new release has what the old one had at a dotted path, the likeliest first. */
function newPathsOf(path: string, context: PythonFixContext): string[] {
  const { old, next, successors } = context;
  const [module, name] = [moduleOfPath(path), lastPart(path)];
  const found = successors.of(path);
  const namesakes = found.filter((successor) => lastPart(successor.path) === name);
  const added = found.map((successor) => successor.path).filter((other) => !entityAt(old, other));
  const respelled = respellingOf(name, { added: added.map(lastPart) }, next.topNames.join(' '));
  const paths = [
    ...namesAdvisedFor(name, entityAt(old, path), context).flatMap((other) => [other, `${module}.${other}`]),
    path.replace(/\.(\w+)(?=\.)/g, (whole, part) => (isFillerName(part) ? '' : whole)),
    ...(module ? successors.of(module) : []).map((successor) => `${successor.path}.${name}`),
    `${moduleOfPath(module)}.${name}`,
    ...(onlyOf(namesakes.map(({ entity }) => entity)) ? namesakes.map((successor) => successor.path) : []),
    ...added.filter((other) => lastPart(other) === respelled),
  ];
  return paths.filter((other) => other !== path && !/\._/.test(other) && isSameThing(path, other, context));
}

/** The local names stay, so that no use of them changes. */
export const movedImport: PythonFixer = (use, node, context) => {
  const statement = closest(node, /^import_from_statement$/);
  const module = statement?.childForFieldName('module_name');
  if (!statement || !module) return [];
  const names = statement.childrenForFieldName('name').map((imported) => {
    const name = (imported.childForFieldName('name') ?? imported).text;
    const local = imported.childForFieldName('alias')?.text ?? name;
    const path = `${module.text}.${name}`;
    const to = entityAt(context.next, path) ? path : (newPathsOf(path, context)[0] ?? path);
    const written = lastPart(to) === local ? local : `${lastPart(to)} as ${local}`;
    return { imported, name, home: moduleOfPath(to), isRenamed: lastPart(to) !== name, written };
  });
  const moved = names.find(({ home, isRenamed }) => home !== module.text || isRenamed);
  if (!moved || names.some(({ home }) => home === '')) return [];
  const homes = [...groupsOf(names, ({ home }) => home)];
  const lines = homes.map(([home, own]) => `from ${home} import ${own.map(({ written }) => written).join(', ')}`);
  const renamings = names.flatMap(({ imported, isRenamed, written }) =>
    isRenamed ? replacing(spanOf(imported), written) : [],
  );
  const edits =
    homes.length === 1
      ? [replacing(spanOf(module), moved.home), ...renamings]
      : [replacing(spanOf(statement), lines.join(`\n${indentAt(node.tree.rootNode.text, use.offset)}`))];
  const title = moved.isRenamed ? `Import ${moved.written}` : `Import from ${moved.home}`;
  return [{ at: statement.startIndex, title, edits }];
};

/** `acme.errors.Refused` becomes `acme.Refused`. A module further down would need an import of its own. */
export const movedInModule: PythonFixer = ({ aspect, entity, name }, node, context) => {
  if (aspect !== 'member' || entity?.kind !== 'module') return [];
  const read = node.parent?.type === 'attribute' && node.text === name ? node.parent : undefined;
  const following = read?.parent?.type === 'attribute' ? read.parent.childForFieldName('attribute') : undefined;
  return [following, read && node].flatMap((last: Node | null | undefined) => {
    if (!last) return [];
    const written = last === node ? name : `${name}.${last.text}`;
    const to = newPathsOf(`${entity.name}.${written}`, context).find((path) => moduleOfPath(path) === entity.name);
    if (!to) return [];
    const edits = [{ start: node.startIndex, end: last.endIndex, text: lastPart(to) }];
    return { at: node.startIndex, title: `Replace ${entity.name}.${written} with ${to}`, edits };
  });
};
