// The functions of a file, as candidates to call directly.

import type { Node, Program } from 'oxc-parser';
import { fromLibraries } from '../../../libraries/lookup.ts';
import type { FoundFunction, FunctionParameter } from '../../arguments.ts';
import { type FunctionNode, functionFrom, isFunctionNode, nameOf, nodesAt } from './syntax.ts';

function parameterOf(node: Node, text: string, annotation?: string): FunctionParameter {
  if (node.type === 'AssignmentPattern') return parameterOf(node.left, text, annotation);
  const typed = 'typeAnnotation' in node ? node.typeAnnotation : undefined;
  const written = typed ? text.slice(typed.start + 1, typed.end).trim() : annotation;
  if (node.type !== 'ObjectPattern') return { name: nameOf(node) || 'value', annotation: written };
  const names = node.properties.flatMap((property) => (property.type === 'Property' ? nameOf(property.key) : []));
  const members = names.map((name) => ({
    name,
    annotation: /^\w+$/.test(name)
      ? new RegExp(`\\b${name}\\??\\s*:\\s*([^;,}\\n]+)`).exec(written ?? '')?.[1]?.trim()
      : undefined,
  }));
  return { name: 'options', annotation: written, members };
}

/** In some frameworks a parameter says by its decorator what it takes, whatever its name. */
function decorated(node: Node, text: string): FunctionParameter | undefined {
  const [decorator] = ('decorators' in node && node.decorators) || [];
  const [, kind, key] =
    /^@(\w+)\((?:['"]([\w-]+))?/.exec(decorator ? text.slice(decorator.start, decorator.end) : '') ?? [];
  const member = fromLibraries(({ router }) => router?.parameterDecorators?.[kind ?? ''])[0];
  if (member === undefined) return undefined;
  return { name: nameOf(node), ofRequest: [member, key ?? ''].filter(Boolean) };
}

function describe(node: FunctionNode, parent: Node | undefined, text: string): FoundFunction {
  const holder = parent?.type === 'VariableDeclarator' ? parent.id : parent && 'key' in parent ? parent.key : undefined;
  const named = node.id ?? holder;
  const parameters = node.params.map((parameter) => decorated(parameter, text) ?? parameterOf(parameter, text));
  return { name: named ? nameOf(named) : undefined, offset: node.start, parameters };
}

export function functionAt(program: Program, text: string, offset: number): FoundFunction | undefined {
  const [node, parent] = functionFrom(program, offset)?.reverse() ?? [];
  return node && isFunctionNode(node) ? describe(node, parent, text) : undefined;
}

/** Those around an offset, outermost first. */
export function functionsAround(program: Program, text: string, offset: number): FoundFunction[] {
  const nodes = nodesAt(program, offset);
  return nodes.flatMap((node, depth) => (isFunctionNode(node) ? describe(node, nodes[depth - 1], text) : []));
}
