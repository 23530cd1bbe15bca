import type { TypeRef } from '../../../schema/type-graph.ts';
import { isObject, kindOf, literalOf, type Variant, variantsOf } from '../../graph/resolve.ts';
import type { Surface } from '../package/surface.ts';
import type { ObjectVariant } from './alternatives.ts';

/** The alternatives of one type, sorted by what they are. */
export class SortedVariants {
  readonly variants: Variant[];
  readonly kinds: Set<string>;
  readonly objects: ObjectVariant[];
  readonly values = new Map<unknown, Variant>();
  #lists?: string[];

  constructor(
    readonly surface: Surface,
    readonly type: TypeRef,
  ) {
    this.variants = variantsOf(surface.graph, type);
    this.kinds = new Set(this.variants.map(({ type }) => kindOf(type)));
    this.objects = this.variants.filter((variant): variant is ObjectVariant => isObject(variant.type));
    for (const variant of this.variants) {
      const value = literalOf(variant.type);
      if (value !== undefined) this.values.set(value, variant);
    }
  }

  /** Whether it takes any value of that kind. */
  isOpen(kind: string): boolean {
    return (
      this.variants.some(({ type }) => type === kind) ||
      (kind === 'boolean' && this.values.has(true) && this.values.has(false))
    );
  }

  containers(kind: 'array' | 'map'): Variant[] {
    return this.variants.filter(({ type }) => typeof type === 'object' && kind in type);
  }

  /** The named unions that its alternatives are listed in. */
  get lists(): string[] {
    this.#lists ??= [...new Set(this.variants.map(({ listedIn }) => listedIn))].filter((name) => name !== undefined);
    return this.#lists;
  }
}
