import type { TypeRef } from '../../schema/type-graph.ts';

const SHOWN = 4;

function listed(items: string[], separator: string): string {
  return [...items.slice(0, SHOWN), ...(items.length > SHOWN ? ['…'] : [])].join(separator);
}

/** A type in a few words, written as TypeScript would. */
export function describeType(type: TypeRef): string {
  if (typeof type === 'string') return type;
  if ('ref' in type) return type.ref;
  if ('literal' in type) return JSON.stringify(type.literal);
  if ('union' in type) return listed(type.union.map(describeType), ' | ');
  if ('map' in type) return `Record<string, ${describeType(type.map)}>`;
  if ('array' in type) {
    const element = describeType(type.array);
    return element.includes(' | ') ? `(${element})[]` : `${element}[]`;
  }
  return type.calls ? 'function' : `{${listed(Object.keys(type.members), ', ')}}`;
}
