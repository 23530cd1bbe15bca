// A component is called with its props; a plain tag only shows what it is given.
import type * as js from 'oxc-parser';
import { at, derived, either, literal, member, type Node, name, type Property } from '../../tree.ts';
import { lowerExpression } from './expressions.ts';

export function lowerJsx(source: js.JSXElement | js.JSXFragment): Node {
  const children = source.children.flatMap((child) => (child.type === 'JSXText' ? [] : [lowerChild(child)]));
  if (source.type === 'JSXFragment') return derived(source, children);
  // What stands between the tags is given as a prop too. Its values are followed where they are written.
  const inside = source.children.find((child) => child.type !== 'JSXText' || child.value.trim() !== '');
  const implied = inside && {
    start: inside.start,
    end: inside.end,
    key: literal(inside, 'children'),
    value: either(inside),
  };
  const properties = [...source.openingElement.attributes.map(lowerAttribute), ...(implied ? [implied] : [])];
  const props = at(source, { kind: 'object', properties });
  const callee = lowerTag(source.openingElement.name);
  const isComponent = callee.kind !== 'name' || /^[A-Z]/.test(callee.name);
  return derived(source, [isComponent ? at(source, { kind: 'call', callee, args: [props] }) : props, ...children]);
}

function lowerTag(tag: js.JSXElementName): Node {
  if (tag.type === 'JSXIdentifier') return name(tag, tag.name);
  if (tag.type === 'JSXNamespacedName') return either(tag);
  return member(tag, lowerTag(tag.object), literal(tag.property, tag.property.name));
}

function lowerAttribute(attribute: js.JSXAttributeItem): Property {
  const { start, end } = attribute;
  if (attribute.type === 'JSXSpreadAttribute') return { start, end, value: lowerExpression(attribute.argument) };
  const key = literal(attribute.name, attribute.name.type === 'JSXIdentifier' ? attribute.name.name : '');
  return { start, end, key, value: attribute.value ? lowerChild(attribute.value) : literal(attribute, true) };
}

function lowerChild(child: Exclude<js.JSXChild, js.JSXText> | js.JSXAttributeValue): Node {
  if (child.type !== 'JSXExpressionContainer' && child.type !== 'JSXSpreadChild') return lowerExpression(child);
  return child.expression.type === 'JSXEmptyExpression' ? either(child) : lowerExpression(child.expression);
}
