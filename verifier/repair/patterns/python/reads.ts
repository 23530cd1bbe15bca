// `a.b`, `a["b"]`, `a.get("b")` and `getattr(a, "b")`, where `b` has moved.
import type { Node } from 'web-tree-sitter';
import type { Edit } from '../edits.ts';
import type { Move } from '../move.ts';
import type { Accessors, Style } from './accessors.ts';

interface Read {
  style: Style;
  whole: Node;
  receiver: Node;
  /** Where the member's name ends, before any default. */
  afterName: number;
}

export const spanOf = ({ startIndex, endIndex }: Node) => ({ start: startIndex, end: endIndex });

export function closest(node: Node | null, type: RegExp): Node | undefined {
  return !node || type.test(node.type) ? (node ?? undefined) : closest(node.parent, type);
}

function readOf(name: Node): Read | undefined {
  const { parent } = name;
  const read = (style: Style, whole: Node, receiver?: Node | null) =>
    receiver ? { style, whole, receiver, afterName: name.endIndex } : undefined;
  if (parent?.type === 'attribute') return read('attribute', parent, parent.childForFieldName('object'));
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
function presenceTests({ whole, receiver }: Read, move: Move, accessors: Accessors): Edit[] {
  const scope = closest(whole, /^(function_definition|module)$/);
  const tests = scope?.descendantsOfType(['call', 'comparison_operator']) ?? [];
  const subject = receiver.text.replace(/[\s'"]/g, '');
  const forms = new Map<string, [Style, string]>([
    [`hasattr(${subject},${move.name})`, ['getattr', 'is not None']],
    [`${move.name}in${subject}`, ['get', 'is not None']],
    [`${move.name}notin${subject}`, ['get', 'is None']],
  ]);
  return tests.flatMap((test) => {
    const [style, comparison] = forms.get(test.text.replace(/[\s'"]/g, '')) ?? [];
    return style ? { ...spanOf(test), text: `${accessors.nameFor(move, style)}(${receiver.text}) ${comparison}` } : [];
  });
}

export function rewriteRead(name: Node, move: Move, accessors: Accessors): Edit[] | undefined {
  const read = readOf(name);
  if (!read) return undefined;
  const { style, whole, receiver, afterName } = read;
  const isWritten = /assignment$/.test(whole.parent?.type ?? '') && whole.parent?.firstChild?.equals(whole);
  if (isWritten || whole.parent?.type === 'delete_statement') return undefined;
  const isCall = style === 'get' || style === 'getattr';
  return [
    { start: whole.startIndex, end: receiver.startIndex, text: `${accessors.nameFor(move, style)}(` },
    // A call keeps its default and its closing parenthesis.
    { start: receiver.endIndex, end: isCall ? afterName : whole.endIndex, text: isCall ? '' : ')' },
    ...presenceTests(read, move, accessors),
  ];
}
