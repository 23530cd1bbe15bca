// Marks the places that a verification cares about: the sites that must be shown to run, and the functions to call.
import type { Node, Program } from 'oxc-parser';
import type { Edits } from './edits.ts';
import { HOOK, rekey } from './instrument.ts';
import { childNodesOf, functionFrom, isFunctionNode, isPure, nameOf, nodesAt } from './syntax.ts';

/** A probe's index, and the member that its change concerns. */
export interface Mark {
  index: number;
  member: string;
}

const EVALUATED = /^(Call|New|Object|Member|Await|Binary|Conditional)Expression$|^(Template)?Literal$/;

/** The uses of an imported name as a value. */
function usesOf(name: string, node: Node, parent?: Node): Node[] {
  if (node.type === 'ImportDeclaration') return [];
  if (node.type !== 'Identifier') return childNodesOf(node).flatMap((child) => usesOf(name, child, node));
  if (node.name !== name || !parent) return [];
  const isUse =
    (parent.type === 'MemberExpression' && parent.object === node) ||
    (/^(Call|New|Binary)Expression$/.test(parent.type) && parent.start <= node.start);
  return isUse ? [node] : [];
}

/** What a member is read from. `nodes` starts at the member's name. */
function holderOf([, parent, above, declarator]: Node[]): Node | undefined {
  if (parent?.type === 'MemberExpression') {
    return above?.type === 'AssignmentExpression' && above.left === parent ? undefined : parent.object;
  }
  const isDeclared = declarator?.type === 'VariableDeclarator' && declarator.id === above;
  return (isDeclared && declarator.init) || undefined;
}

/**
 * A member is marked through its key, as in `a?.[hit(0, "b")]`. That proves the very read, keeps optional chains
 * and patterns as they are, and lets a stand-in see that it was the one read.
 */
export function markProbe(program: Program, offset: number, marks: Mark[], edits: Edits): void {
  const probes = marks.map(({ index }) => index);
  const nodes = nodesAt(program, offset).reverse();
  const [name, parent] = nodes;
  const hit = `${HOOK}.hit([${probes}])`;
  const precede = (node: Node) => {
    const around = nodesAt(program, node.start);
    // A statement that began with a parenthesis could continue the line above it.
    const lead = around.some(({ type, start }) => type === 'ExpressionStatement' && start === node.start)
      ? 'void 0,'
      : '';
    if (around.at(-2)?.type === 'JSXAttribute') edits.wrap(node, '{', '}');
    edits.wrap(node, `${lead}(${hit},`, ')');
  };
  const holder = holderOf(nodes);
  const check = holder && isPure(holder) ? `,()=>(${edits.textOf(holder)})` : '';
  const key = name ? `${HOOK}.hit([${probes}],${JSON.stringify(nameOf(name))}${check})` : '';
  if (
    name?.type === 'Identifier' &&
    parent?.type === 'MemberExpression' &&
    parent.computed &&
    parent.property === name
  ) {
    edits.wrap(name, `${HOOK}.hitAmong(${JSON.stringify(marks)},`, `${check})`);
  } else if (name && parent?.type === 'MemberExpression' && parent.property === name) {
    rekey(parent, key, edits);
  } else if (name && parent?.type === 'Property' && parent.key.start === name.start && !parent.computed) {
    if (parent.shorthand) edits.insert(parent.start, `[${key}]:`);
    else edits.replace(name, `[${key}]`);
  } else if (parent && /^Import.*Specifier$/.test(parent.type) && 'local' in parent) {
    const uses = usesOf(nameOf(parent.local), program);
    for (const use of uses) precede(use);
    if (uses.length === 0) edits.insert(program.end, `\n;${hit};`);
  } else {
    const expression = nodes.find((node) => EVALUATED.test(node.type));
    const isSpecifier = nodes.some(({ type }) => /^(Import|Export(All)?)Declaration$/.test(type));
    if (expression && !isSpecifier) precede(expression);
    else if (name?.type === 'Identifier' && /Expression$/.test(parent?.type ?? '')) precede(name);
    else if (!nodes.some(isFunctionNode)) edits.insert(program.end, `\n;${hit};`);
  }
}

/** Offers a function to the runner as it comes into being. `around` has the nodes that enclose it, innermost first. */
function offer(node: Node, around: Node[], label: string, edits: Edits): void {
  const [parent, holder] = around;
  const member = parent && 'key' in parent ? JSON.stringify(nameOf(parent.key)) : undefined;
  if (member && holder?.type === 'ClassBody') {
    edits.insert(holder.end - 1, `;static{${HOOK}.method(${label},${member},this)}`);
  } else if (member && holder?.type === 'ObjectExpression') {
    edits.wrap(holder, `${HOOK}.method(${label},${member},`, ')');
  } else if (node.type === 'FunctionDeclaration' && node.id) {
    // A declaration is hoisted, and may stand after a return.
    const block = around.find(({ type }) => type === 'BlockStatement');
    edits.insert(block ? block.start + 1 : node.end, `;${HOOK}.entry(${label},${node.id.name});`);
  } else {
    edits.wrap(node, `${HOOK}.entry(${label},`, node.type === 'FunctionDeclaration' ? ');' : ')');
  }
}

export function markEntry(program: Program, file: string, offset: number, edits: Edits): void {
  const nodes = functionFrom(program, offset)?.reverse() ?? [];
  for (const [depth, node] of nodes.filter(isFunctionNode).entries()) {
    offer(node, nodes.slice(nodes.indexOf(node) + 1), `${JSON.stringify(`${file}:${offset}`)},${depth}`, edits);
  }
}
