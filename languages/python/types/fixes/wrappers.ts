// A result that is now one attribute of a wrapper, as `data` is in `Response(data, status)`.
import type { Node } from 'web-tree-sitter';
import { isClass } from '../../../../diff/sdk/python/modules.ts';
import { insertion } from '../../../rewriting/edits.ts';
import { type CodeFix, onlyOf } from '../../../rewriting/fix.ts';
import { closest } from '../../read/nodes.ts';
import type { ReleaseUse } from '../application/uses.ts';
import type { Held } from '../application/values.ts';
import { ReleaseMembers } from '../release/members.ts';
import { memberNamesOf } from '../release/successors.ts';
import { type PythonFixContext, type PythonFixer, useBefore } from './fixer.ts';

/** An object that keeps this share of another's members stands for it. */
const MOST_MEMBERS = 0.6;

/** The one attribute of the class that refuses a use, whose value is as wanted. */
function attributeWith(isWanted: (value: Held) => boolean, { entity }: ReleaseUse, { next }: PythonFixContext) {
  const members = new ReleaseMembers(next);
  const [type] = entity && isClass(entity) ? members.valuesOf(entity) : [];
  if (type?.kind !== 'class') return undefined;
  const holdsIt = (name: string) => {
    const answer = members.ofObject({ ...type, kind: 'instance' }, name);
    return answer.is === 'present' && answer.values.some(isWanted);
  };
  return onlyOf(memberNamesOf(next, type.type).filter(holdsIt));
}

/** `note.title` becomes `note.data.title`. */
export const wrappedObject: PythonFixer = (use, node, context) => {
  const former = use.aspect === 'member' && node.text === use.name ? useBefore(use, context)?.entity : undefined;
  const holder = former?.kind === 'defined' ? former.scope : undefined;
  if (!holder || !isClass(holder) || node.parent?.type !== 'attribute') return [];
  const had = memberNamesOf(context.old, holder);
  const isWhole = (value: Held) => {
    const has = value.kind === 'instance' ? memberNamesOf(context.next, value.type) : [];
    return has.includes(use.name) && had.filter((name) => has.includes(name)).length >= MOST_MEMBERS * had.length;
  };
  const wrapper = attributeWith(isWhole, use, context);
  if (!wrapper || had.includes(wrapper)) return [];
  const at = node.startIndex;
  return [{ at, title: `Replace ${use.name} with ${wrapper}.${use.name}`, edits: [insertion(at, `${wrapper}.`)] }];
};

/** The value that a use takes items from, by iterating or by a position. */
function listOf({ aspect }: ReleaseUse, node: Node): Node | null | undefined {
  if (aspect === 'iteration') return closest(node, /^(?:for_statement|for_in_clause)$/)?.childForFieldName('right');
  const read = aspect === 'item' ? closest(node, /^subscript$/) : undefined;
  return /^-?\d+$/.test(read?.childForFieldName('subscript')?.text ?? '')
    ? read?.childForFieldName('value')
    : undefined;
}

/** `for note in client.notes()` becomes `for note in client.notes().items`. */
export const wrappedList: PythonFixer = (use, node, context): CodeFix[] => {
  const list = listOf(use, node);
  const wrapper = list && attributeWith(({ kind }) => kind === 'sequence', use, context);
  if (!list || !wrapper) return [];
  const { startIndex: at, endIndex, type } = list;
  const isTight = /^(?:identifier|attribute|call|subscript|parenthesized_expression)$/.test(type);
  const edits = isTight
    ? [insertion(endIndex, `.${wrapper}`)]
    : [insertion(at, '('), insertion(endIndex, `).${wrapper}`)];
  const assumptions = [
    `\`${wrapper}\` has all of the items that the result had. If it is one page, the others are missed.`,
  ];
  return [{ at, title: `Read the result from its ${wrapper}`, edits, assumptions }];
};
