// `a.b`, `a["b"]`, `a.get("b")` and `getattr(a, "b")`, where `b` has moved.
import type { Node } from 'web-tree-sitter';
import { type Edit, replacing } from '../../rewriting/edits.ts';
import { isFixedKey, type Move, wasNullable } from '../../rewriting/move.ts';
import { closest, spanOf } from '../read/nodes.ts';
import type { PythonAccessors, Style } from './accessors.ts';

interface Read {
  style: Style;
  whole: Node;
  receiver: Node;
  /** Where the member's name ends, before any default. */
  afterName: number;
}

function readOf(name: Node): Read | undefined {
  const { parent } = name;
  const read = (style: Style, whole: Node, receiver?: Node | null) =>
    receiver ? { style, whole, receiver, afterName: name.endIndex } : undefined;
  if (parent?.type === 'attribute' && parent.lastChild?.equals(name))
    return read('attribute', parent, parent.childForFieldName('object'));
  if (parent?.type === 'subscript') return read('key', parent, parent.childForFieldName('value'));
  const call = parent?.type === 'argument_list' ? parent.parent : null;
  const callee = call?.childForFieldName('function');
  if (!call || !callee) return undefined;
  if (callee.text === 'getattr') return read('getattr', call, parent?.firstNamedChild);
  return callee.childForFieldName('attribute')?.text === 'get'
    ? read('get', call, callee.childForFieldName('object'))
    : undefined;
}

/** `hasattr(a, "b")` and `"b" in a` around a read, which would skip it once the member has moved. */
function presenceTests({ whole, receiver }: Read, move: Move, accessors: PythonAccessors): Edit[] {
  const scope = closest(whole, /^(function_definition|module)$/);
  const tests = scope?.descendantsOfType(['call', 'comparison_operator']) ?? [];
  const subject = receiver.text.replace(/[\s'"]/g, '');
  const forms = new Map<string, [Style, isNegated: boolean]>([
    [`hasattr(${subject},${move.name})`, ['getattr', false]],
    [`${move.name}in${subject}`, ['get', false]],
    [`${move.name}in${subject}.keys()`, ['get', false]],
    [`${move.name}notin${subject}`, ['get', true]],
  ]);
  return tests.flatMap((test) => {
    const [style, isNegated] = forms.get(test.text.replace(/[\s'"]/g, '')) ?? [];
    if (!style || !/['"]/.test(test.text)) return [];
    const found = `${accessors.nameFor(move, style)}(${receiver.text}) ${isNegated ? 'is' : 'is not'} None`;
    // A member that is there and None passed the test, and must still.
    const either = `${test.text} ${isNegated ? 'and' : 'or'} ${found}`;
    const isAlone = /^(if|elif)_/.test(test.parent?.type ?? '');
    return replacing(spanOf(test), !wasNullable(move) ? found : isAlone ? either : `(${either})`);
  });
}

export function rewriteRead(name: Node, move: Move, accessors: PythonAccessors, text: string): Edit[] | undefined {
  const read = readOf(name);
  if (!read || (read.style === 'attribute' ? name.text !== move.name : !isFixedKey(name.text, move, text)))
    return undefined;
  const { style, whole, receiver, afterName } = read;
  const isWritten = /assignment$/.test(whole.parent?.type ?? '') && whole.parent?.firstChild?.equals(whole);
  if (isWritten || whole.parent?.type === 'delete_statement') return undefined;
  const plain = move.isPast && accessors.plainPath(move, style);
  if (plain)
    return [{ start: receiver.endIndex, end: whole.endIndex, text: plain }, ...presenceTests(read, move, accessors)];
  const isCall = style === 'get' || style === 'getattr';
  return [
    { start: whole.startIndex, end: receiver.startIndex, text: `${accessors.nameFor(move, style)}(` },
    // A call keeps its default and its closing parenthesis.
    { start: receiver.endIndex, end: isCall ? afterName : whole.endIndex, text: isCall ? '' : ')' },
    ...presenceTests(read, move, accessors),
  ];
}
