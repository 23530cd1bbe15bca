// Says where a removed field went, for every differ. A wrong answer would mislead a repair, so each one needs evidence
// and a single candidate.
import { groupsOf } from '../../platform/groups.ts';
import { soleItem } from '../../platform/sole-item.ts';
import { folded, foldedSingular } from '../../text/names.ts';
import { type FieldBelow, fieldsBelow, nearestBelow } from './below.ts';
import {
  type ComparedObject,
  type DescribedField,
  type Destination,
  haveKindInCommon,
  haveObjectInCommon,
  haveSameDescription,
  haveSameKinds,
} from './fields.ts';
import { differByOneWord, isCommonName, nameAdvisedIn } from './similar-names.ts';

/** Beyond this many pairs of a removed and an added field, they are not each compared with each other. */
const MOST_PAIRS = 40_000;

/** The moves between two versions of one object, given the names that it lost and gained. */
export class MoveDetector<Holder> {
  readonly #removed: Map<string, DescribedField<Holder>>;
  readonly #added: DescribedField<Holder>[];
  readonly #addedBySpelling: Map<string, DescribedField<Holder>[]>;
  /** One type took the place of another, so names that agree are a coincidence. */
  readonly #isAnotherType: boolean;
  #below?: Map<string, FieldBelow<Holder>[]>;

  constructor(
    private readonly old: ComparedObject<Holder>,
    private readonly next: ComparedObject<Holder>,
    { removed, added }: { removed: string[]; added: string[] },
  ) {
    const fieldsOf = ({ reader, holder }: ComparedObject<Holder>, names: string[]) =>
      names.flatMap((name) => reader.fieldOf(holder, name) ?? []);
    this.#removed = new Map(fieldsOf(old, removed).map((field) => [field.name, field]));
    this.#added = fieldsOf(next, added);
    this.#addedBySpelling = groupsOf(this.#added, ({ name }) => folded(name));
    this.#isAnotherType = old.typeName !== next.typeName && removed.length > 3 && added.length > removed.length / 2;
  }

  /** Where a field of data went. The strongest evidence is tried first. */
  moveOf(name: string): Destination<Holder> | undefined {
    const field = this.#removed.get(name);
    if (!field) return undefined;
    return (
      this.#respelled(field) ??
      nearestBelow(this.#newBelow(field).filter((below) => haveSameDescription(field, below.field))) ??
      this.#advised(field) ??
      this.#renamed(field, haveSameDescription) ??
      this.#listOf(field) ??
      (this.#isAnotherType ? undefined : this.#byNameAlone(field))
    );
  }

  /** The new name of a method or an export. A similar name shows nothing here: `batchCreate` is not `create`. */
  renameOf(name: string): Destination<Holder> | undefined {
    const field = this.#removed.get(name);
    return field && (this.#respelled(field) ?? this.#advised(field));
  }

  #byNameAlone(field: DescribedField<Holder>): Destination<Holder> | undefined {
    if (isCommonName(field.name)) return this.#renamed(field, this.#areAlike);
    const namesakes = this.#newBelow(field);
    if (namesakes.length > 0) return nearestBelow(namesakes);
    return this.#copyBelow(field) ?? this.#renamed(field, this.#areAlike);
  }

  #sibling(field: DescribedField<Holder> | undefined): Destination<Holder> | undefined {
    return field && { field, holder: this.next.holder, replacement: { path: field.name, cardinality: 'one' } };
  }

  /** `reply_to` is now `replyTo`. */
  #respelled({ name }: DescribedField<Holder>): Destination<Holder> | undefined {
    return this.#sibling(soleItem(this.#addedBySpelling.get(folded(name)) ?? []));
  }

  /** The sibling that the deprecation notice names, or the exact place within it. */
  #advised(field: DescribedField<Holder>): Destination<Holder> | undefined {
    const name = nameAdvisedIn(field.deprecation ?? '');
    const sibling = name === undefined ? undefined : this.next.reader.fieldOf(this.next.holder, name);
    if (!sibling || sibling.name === field.name) return undefined;
    return this.#newWithin(sibling.name, field) ?? this.#sibling(sibling);
  }

  /** A new sibling of the same type, where neither of the two has another match. */
  #renamed(
    field: DescribedField<Holder>,
    isMatch: (removed: DescribedField<Holder>, added: DescribedField<Holder>) => boolean,
  ): Destination<Holder> | undefined {
    if (this.#removed.size * this.#added.length > MOST_PAIRS) return undefined;
    const match = soleItem(this.#added.filter((added) => isMatch(field, added) && haveSameKinds(field, added)));
    const rivals = match ? [...this.#removed.values()].filter((removed) => isMatch(removed, match)) : [];
    return rivals.length === 1 ? this.#sibling(match) : undefined;
  }

  /** `amount` and `total_amount`. Objects must also have a field in common. */
  readonly #areAlike = (removed: DescribedField<Holder>, added: DescribedField<Holder>): boolean => {
    if (!differByOneWord(removed.name, added.name)) return false;
    const innerNames = ({ reader }: ComparedObject<Holder>, { types, itemTypes }: DescribedField<Holder>) =>
      [...types, ...itemTypes].flatMap(({ holder }) => (holder ? [...reader.namesIn(holder)] : []));
    const [before, after] = [innerNames(this.old, removed), new Set(innerNames(this.next, added))];
    return before.length === 0 || before.some((name) => after.has(name));
  };

  /** `discount` is now one of `discounts`. A list that was there before must hold the very same type. */
  #listOf(field: DescribedField<Holder>): Destination<Holder> | undefined {
    if (field.itemTypes.length > 0) return undefined;
    const { reader, holder } = this.next;
    const key = foldedSingular(field.name);
    const plurals = [...reader.namesIn(holder)].filter((name) => foldedSingular(name) === key);
    const list = soleItem(plurals.flatMap((name) => reader.fieldOf(holder, name) ?? []));
    if (!list) return undefined;
    // The items may wrap what the field held, as in `refunds[].refund`.
    const wrapped = this.#newWithin(list.name, field);
    if (wrapped && list.itemTypes.length > 0) return wrapped;
    const fits = this.#added.some(({ name }) => name === list.name)
      ? haveKindInCommon(field, { ...list, types: list.itemTypes, itemTypes: [] })
      : haveObjectInCommon(field.types, list.itemTypes);
    return fits ? { field: list, holder, replacement: { path: `${list.name}[]`, cardinality: 'many' } } : undefined;
  }

  #namesakesBelow(field: DescribedField<Holder>): FieldBelow<Holder>[] {
    this.#below ??= fieldsBelow(this.old, this.next, new Set(this.#removed.keys()));
    return this.#below.get(field.name)?.filter((below) => haveKindInCommon(field, below.field)) ?? [];
  }

  #newBelow(field: DescribedField<Holder>): FieldBelow<Holder>[] {
    return this.#namesakesBelow(field).filter(({ isNew }) => isNew);
  }

  #newWithin(sibling: string, field: DescribedField<Holder>): Destination<Holder> | undefined {
    return nearestBelow(
      this.#newBelow(field).filter(({ replacement }) => replacement.path.split(/[.[]/)[0] === sibling),
    );
  }

  /** A child had the field already, with a twin of its type. The field's own type is gone, and the twin stays. */
  #copyBelow(field: DescribedField<Holder>): Destination<Holder> | undefined {
    if (field.types.some(({ name }) => name && this.next.reader.holdersNamed(name).length > 0)) return undefined;
    const copies = this.#namesakesBelow(field).filter(
      (below) => below.depth === 1 && haveObjectInCommon(field.types, below.field.types),
    );
    return soleItem(copies);
  }
}
