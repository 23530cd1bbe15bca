// A member that has another name, a key that became an attribute, and a call that must now be awaited.
import { isClass } from '../../../../diff/sdk/python/modules.ts';
import { insertion, replacing } from '../../../rewriting/edits.ts';
import { isIdentifier } from '../../../rewriting/move.ts';
import { respellingOf } from '../../../rewriting/renames.ts';
import { closest, spanOf } from '../../read/nodes.ts';
import { memberNamesOf } from '../release/successors.ts';
import { namesAdvisedFor, type PythonFixer, useBefore } from './fixer.ts';

export const renamedAttribute: PythonFixer = (use, node, context) => {
  const { aspect, entity, name } = use;
  if (aspect !== 'member' || !entity || !isClass(entity) || node.text !== name) return [];
  const former = useBefore(use, context)?.entity;
  const holder = former?.kind === 'defined' ? former.scope : undefined;
  const had = holder && isClass(holder) ? memberNamesOf(context.old, holder) : [];
  const has = memberNamesOf(context.next, entity);
  const advised = namesAdvisedFor(name, former, context).filter(
    (path) => path.split('.').every(isIdentifier) && has.includes(path.split('.')[0] ?? ''),
  );
  const added = has.filter((other) => !had.includes(other));
  return [...new Set([...advised, respellingOf(name, { added, all: has }, entity.name)])].flatMap((to) => {
    if (!to || to === name) return [];
    const edits = [replacing(spanOf(node), to)];
    return { at: node.startIndex, title: `Replace ${name} with ${to}`, edits, fitsOldRelease: had.includes(to) };
  });
};

/** `result["id"]` becomes `result.id`. */
export const keyAsAttribute: PythonFixer = (use, node) => {
  const [key] = (use.aspect === 'item' && use.suggestions?.()) || [];
  const readsKey = (read: typeof node) => read.childForFieldName('subscript')?.text.slice(1, -1) === key;
  let read = closest(node, /^subscript$/);
  while (read && !readsKey(read)) read = closest(read.parent, /^subscript$/);
  const value = read?.childForFieldName('value');
  if (!key || !read || !value) return [];
  const edits = [{ start: value.endIndex, end: read.endIndex, text: `.${key}` }];
  return [{ at: value.endIndex, title: 'Read results by attribute', edits }];
};

/** Only in a function that is already asynchronous: nothing shows that the callers of another would wait. */
export const unawaitedCall: PythonFixer = ({ aspect }, node) => {
  const call = aspect === 'await' ? closest(node, /^call$/) : undefined;
  const holder = closest(call ?? null, /^(?:function_definition|lambda)$/);
  if (!call || call.parent?.type === 'await' || holder?.firstChild?.type !== 'async') return [];
  const { startIndex: at, endIndex, parent } = call;
  const isTight = /^(?:attribute|subscript|call)$/.test(parent?.type ?? '') && parent?.startIndex === at;
  const edits = isTight ? [insertion(at, '(await '), insertion(endIndex, ')')] : [insertion(at, 'await ')];
  return [{ at, title: `Await ${node.text}`, edits }];
};
