// What the move detector needs to know of an API. Each differ describes its own objects in these terms.
import type { Replacement } from '../../schema/changespec.ts';

/** One alternative of a field's type, other than null. */
export interface FieldType<Holder> {
  /** Such as `string`, `array` or `object`, or else `unknown`. */
  kind: string;
  name?: string;
  /** Set for an object that holds data. */
  holder?: Holder;
}

export interface DescribedField<Holder> {
  name: string;
  types: FieldType<Holder>[];
  /** The types of its items, where it is a list. */
  itemTypes: FieldType<Holder>[];
  /** It is optional, or can be null. */
  mayBeAbsent: boolean;
  description?: string;
  /** What the provider wrote on deprecating it. */
  deprecation?: string;
}

/** One version of an API. A `Holder` is whatever its differ uses for an object that has fields. */
export interface FieldReader<Holder> {
  namesIn(holder: Holder): Iterable<string>;
  fieldOf(holder: Holder, name: string): DescribedField<Holder> | undefined;
  holdersNamed(typeName: string): Holder[];
}

/** An object in one version of an API. */
export interface ComparedObject<Holder> {
  reader: FieldReader<Holder>;
  holder: Holder;
  typeName?: string;
}

/** Where a removed field went. */
export interface Destination<Holder> {
  replacement: Replacement;
  field: DescribedField<Holder>;
  /** The object that now has the field. */
  holder: Holder;
}

type AnyField = DescribedField<unknown>;

/** As `string` and `array of object`. */
function kindsIn({ types, itemTypes }: AnyField): string[] {
  return types.flatMap(({ kind }) => (kind === 'array' ? itemTypes.map((item) => `array of ${item.kind}`) : kind));
}

/** Whether some value fits both. */
export function haveKindInCommon(a: AnyField, b: AnyField): boolean {
  const kinds = kindsIn(b);
  return kindsIn(a).some((kind) => kinds.includes(kind));
}

export function haveSameKinds(a: AnyField, b: AnyField): boolean {
  const [one, other] = [new Set(kindsIn(a)), new Set(kindsIn(b))];
  return one.size === other.size && [...one].every((kind) => other.has(kind));
}

export function haveSameDescription(a: AnyField, b: AnyField): boolean {
  return Boolean(a.description) && a.description === b.description;
}

/** Whether each has an object type of one name, in whatever namespace. */
export function haveObjectInCommon(a: FieldType<unknown>[], b: FieldType<unknown>[]): boolean {
  const namesOf = (types: FieldType<unknown>[]) =>
    types.flatMap(({ name, holder }) => (holder && name?.split('.').at(-1)) || []);
  return namesOf(a).some((name) => namesOf(b).includes(name));
}
