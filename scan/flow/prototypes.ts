// Classes that are written as a function and its `prototype`.

import { contentOf, type Definition, join, newStruct, only, type Struct, type Value } from '../values/values.ts';
import { spreadInto } from './objects.ts';

export function prototypeOf(definition: Definition): Struct {
  if (!definition.prototype) {
    definition.prototype = newStruct();
    definition.self = { value: [definition.prototype] };
    definition.prototype.self = definition.self;
  }
  return definition.prototype;
}

/** The bases supply the methods that `prototype` lacks, and in those `this` may be it. */
export function inherit(prototype: Struct, bases: Value): void {
  spreadInto(prototype, bases);
  for (const { self } of only('struct', bases)) if (self) self.value = join(self.value, [prototype]);
}

/** Makes methods of the class from a function, or from those of an object. Nothing happens to any other `owner`. */
export function adoptMethods({ self }: Struct, value: Value): void {
  if (!self) return;
  const members = only('struct', value).flatMap((source) => (source.self ? [] : [...source.fields.values()]));
  for (const { definition } of only('closure', [...value, ...members.flatMap(contentOf)])) definition.self ??= self;
}
