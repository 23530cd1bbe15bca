// A keyword that has another name, and arguments that can no longer be passed by their old positions.
import { insertion } from '../../../rewriting/edits.ts';
import { isIdentifier } from '../../../rewriting/move.ts';
import { respellingOf } from '../../../rewriting/renames.ts';
import { closest } from '../../read/nodes.ts';
import type { ReleaseUse } from '../application/uses.ts';
import { namesAdvisedFor, type PythonFixContext, type PythonFixer, useBefore } from './fixer.ts';

/** The parameters of the callee in each release. */
function parametersAt({ key }: ReleaseUse, context: PythonFixContext) {
  const call = key.replace(/ \w+ \S*$/, '');
  const use = context.uses.find((other) => other.parameters && other.key.startsWith(`${call} `));
  return { offset: use?.offset, before: use && useBefore(use, context)?.parameters, after: use?.parameters };
}

export const renamedKeyword: PythonFixer = (use, node, context) => {
  const { aspect, name } = use;
  // In a dictionary that is passed with `**`, it is a string, which other lines may read.
  if (aspect !== 'keyword' || node.text !== name || node.parent?.type !== 'keyword_argument') return [];
  const { before, after } = parametersAt(use, context);
  const given = node.parent.parent?.namedChildren.map((argument) => argument.childForFieldName('name')?.text) ?? [];
  const free = after?.names.filter((other) => !given.includes(other)) ?? [];
  const advised = namesAdvisedFor(name, undefined, context).filter((other) => free.includes(other));
  return [...new Set([...advised, respellingOf(name, { added: free })])].flatMap((to) => {
    if (!to || !isIdentifier(to)) return [];
    const edits = [{ start: node.startIndex, end: node.endIndex, text: to }];
    const fitsOldRelease = before?.names.includes(to);
    return { at: node.startIndex, title: `Replace ${name} with ${to}`, edits, fitsOldRelease };
  });
};

/** Each argument gets the keyword of the parameter that it used to fill, from the first whose position has changed. */
export const positionsAsKeywords: PythonFixer = (use, node, context) => {
  if (!/^(?:call|order|required)$/.test(use.aspect)) return [];
  const { offset, before, after } = parametersAt(use, context);
  const call = offset === undefined ? undefined : closest(node.tree.rootNode.descendantForIndex(offset), /^call$/);
  const all = call?.childForFieldName('arguments')?.namedChildren ?? [];
  if (!call || !before || !after || all.some(({ type }) => type === 'list_splat')) return [];
  const given = all.filter(({ type }) => !/^(?:keyword_argument|dictionary_splat|comment)$/.test(type));
  const first = given.findIndex((_, index) => before.positional[index] !== after.positional[index]);
  const added = after.names.filter((name) => !before.names.includes(name));
  const keywords = given.map((_, index) => {
    const name = before.positional[index] ?? '';
    return after.names.includes(name) ? name : respellingOf(name, { added });
  });
  if (first < 0 || keywords.slice(first).includes(undefined)) return [];
  const edits = given.map(({ startIndex }, index) => insertion(startIndex, `${keywords[index]}=`)).slice(first);
  const fitsOldRelease = keywords.slice(first).every((name) => before.names.includes(name ?? ''));
  return [{ at: call.startIndex, title: `Pass ${keywords.slice(first).join(', ')} by keyword`, edits, fitsOldRelease }];
};
