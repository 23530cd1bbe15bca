// Looks for a removed field in the objects below the one that lost it, as in `items.data[].period_end`.
import { soleItem } from '../../platform/sole-item.ts';
import type { ComparedObject, DescribedField, Destination } from './fields.ts';

export interface FieldBelow<Holder> extends Destination<Holder> {
  /** 1 for a field of a direct child. */
  depth: number;
  /** How many fields on the way may be absent or null. */
  gaps: number;
  /** The old version did not have it there. */
  isNew: boolean;
}

/** An object of the new version, and what stood in its place in the old one. */
interface Branch<Holder> {
  holder: Holder;
  earlier: Holder[];
  prefix: string;
  isInList: boolean;
  gaps: number;
}

const DEEPEST = 3;
/** A level with more objects than this is not searched, since a part of it could hide a second candidate. */
const WIDEST = 500;

/** For each of the `wanted` names, the fields below that have it. */
export function fieldsBelow<Holder>(
  old: ComparedObject<Holder>,
  next: ComparedObject<Holder>,
  wanted: ReadonlySet<string>,
): Map<string, FieldBelow<Holder>[]> {
  const found = new Map<string, FieldBelow<Holder>[]>([...wanted].map((name) => [name, []]));
  const seen = new Set([next.holder]);
  let level: Branch<Holder>[] = [{ holder: next.holder, earlier: [old.holder], prefix: '', isInList: false, gaps: 0 }];
  for (let depth = 1; depth <= DEEPEST; depth += 1) {
    level = level.flatMap((branch) => branchesOf(branch, old, next)).filter(({ holder }) => !seen.has(holder));
    if (level.length > WIDEST) break;
    for (const { holder, earlier, prefix, isInList, gaps } of level) {
      seen.add(holder);
      for (const name of next.reader.namesIn(holder)) {
        const field = wanted.has(name) && next.reader.fieldOf(holder, name);
        if (!field) continue;
        const isNew = !earlier.some((before) => old.reader.fieldOf(before, name));
        const replacement = { path: prefix + name, cardinality: isInList ? 'many' : 'one' } as const;
        found.get(name)?.push({ replacement, field, holder, depth, gaps, isNew });
      }
    }
  }
  return found;
}

function branchesOf<Holder>(parent: Branch<Holder>, old: ComparedObject<Holder>, next: ComparedObject<Holder>) {
  const branches: Branch<Holder>[] = [];
  for (const name of next.reader.namesIn(parent.holder)) {
    const field = next.reader.fieldOf(parent.holder, name);
    const content = field ? contentOf(field) : [];
    // A field that may be a mere id leads to another resource.
    if (!field || content.length === 0 || content.some(({ holder }) => !holder)) continue;
    const isList = field.itemTypes.length > 0;
    const atSamePlace = parent.earlier
      .flatMap((holder) => old.reader.fieldOf(holder, name) ?? [])
      .flatMap((before) => contentOf(before).flatMap(({ holder }) => holder ?? []));
    for (const { holder, name: typeName } of content) {
      // A new way to a type that always had the field is no move, unless the old object itself was put in an envelope.
      const isKnownElsewhere = atSamePlace.length === 0 && typeName !== undefined && typeName !== old.typeName;
      branches.push({
        holder: holder as Holder,
        earlier: isKnownElsewhere ? old.reader.holdersNamed(typeName) : atSamePlace,
        prefix: `${parent.prefix}${name}${isList ? '[]' : ''}.`,
        isInList: parent.isInList || isList,
        gaps: parent.gaps + Number(field.mayBeAbsent),
      });
    }
  }
  return branches;
}

function contentOf<Holder>({ types, itemTypes }: DescribedField<Holder>) {
  return itemTypes.length > 0 ? itemTypes : types;
}

/** The nearest candidate, and of those the one that is most surely there, if that leaves a single path. */
export function nearestBelow<Holder>(candidates: FieldBelow<Holder>[]): FieldBelow<Holder> | undefined {
  const [best] = candidates.toSorted((a, b) => a.depth - b.depth || a.gaps - b.gaps);
  const tied = candidates.filter(({ depth, gaps }) => depth === best?.depth && gaps === best.gaps);
  return soleItem([...new Set(tied.map(({ replacement }) => replacement.path))]) ? best : undefined;
}
