// The ways to write a retired id: itself, an alias or a snapshot of it, and the id of a model known only by its name.
import { MODEL_NAME_FILLER } from '../../../libraries/vendors.ts';
import { groupsOf } from '../../../platform/groups.ts';
import type { Change } from '../../../schema/changespec.ts';
import { folded } from '../../../text/names.ts';
import type { Retirement } from './search.ts';

/** Ids with such a date have an alias without it, which ends with them. Aliases of other ids move on to a newer one. */
const DATED = /^(.+)-20\d{6}$/;
const SNAPSHOT = /^(.*\d.*?)-(?:latest|\d{3}|20\d\d-?\d\d-?\d\d)$/;
/** Code may keep the maker apart, and put it in front when it sends the id. */
const WITH_MAKER = /^[a-z\d]+\.([a-z].*-v\d+:\d+)$/;
const REVISION = /(?:-v\d+)?(?::\w+)*$/;

/** A model's words in any order, and its numbers in theirs: the same for "Atlas Large 2.5" and `atlas-2-5-large`. */
export function modelNameOf(name: string): { words: string; numbers: string[] } {
  const parts = name
    .toLowerCase()
    .replace(/(?<=v\d+)(?:[.:]0)+\b|[-@]20\d\d-?\d\d-?\d\d|-latest$|:\d+k$/g, '')
    .split(/[^a-z\d]+/)
    .filter((part) => part && !MODEL_NAME_FILLER.test(part))
    .flatMap((part) => part.split(/(?<=^[a-z]{3,})(?=\d)/));
  const isNumber = (part: string) => /^v?\d+$/.test(part);
  const words = parts.filter((part) => !isNumber(part));
  return { words: words.sort().join(' '), numbers: parts.filter(isNumber) };
}

function nameKey(name: string): string {
  const { words, numbers } = modelNameOf(name);
  return `${words} ${numbers.join('.').replace(/\.0(?=$|\.v)/, '')}`;
}

const changesOf = (retirements: readonly Retirement[] = []) => retirements.map(({ change }) => change);

/** `atlas-1*` takes in `atlas-1-mini`, but neither `atlas-12` nor `atlas-1.5`. */
function isOfFamily(id: string, family: string): boolean {
  const start = family.slice(0, -1);
  return id.startsWith(start) && !(/\d$/.test(start) && /^\.?[a-z\d]/i.test(id.slice(start.length)));
}

export class RetiredIds {
  /** What every spelling starts with. */
  readonly stems: string[];
  readonly #exact: Map<string, Retirement[]>;
  readonly #aliases = new Map<string, Retirement[]>();
  readonly #named: Map<string, Retirement[]>;
  /** Those written with a last `*`. */
  readonly #families: Retirement<'value'>[];
  readonly #successors: Set<string | undefined>;
  #constants?: Map<string, string>;

  constructor(values: readonly Retirement<'value'>[], names: readonly Retirement<'model-name'>[]) {
    this.#exact = groupsOf(values, ({ name }) => name);
    this.#families = values.filter(({ name }) => name.endsWith('*'));
    this.#named = groupsOf(names, ({ name }) => nameKey(name));
    this.#successors = new Set([...values, ...names].map(({ change }) => change.replacement?.path));
    const living = [...this.#successors]
      .filter((id = '') => !this.#exact.has(id))
      .map((id = '') => DATED.exec(id)?.[1]);
    for (const [family, snapshots] of groupsOf(values, ({ name }) => DATED.exec(name)?.[1])) {
      if (living.includes(family)) continue;
      const newest = snapshots.toSorted((a, b) => a.name.localeCompare(b.name)).slice(-1);
      // Gateways write a version with a dot.
      for (const alias of [family, `${family}-latest`, `${family}-0`, family.replace(/(?<=\d)-(?=\d)/, '.')])
        this.#aliases.set(alias, newest);
    }
    for (const value of values) {
      const model = WITH_MAKER.exec(value.name)?.[1];
      if (model) this.#aliases.set(model, [...(this.#aliases.get(model) ?? []), value]);
    }
    const firstWord = (name: string) =>
      name
        .toLowerCase()
        .split(/[^a-z\d]+/)
        .find((word) => !MODEL_NAME_FILLER.test(word));
    const stems = [
      ...[...this.#exact.keys(), ...this.#aliases.keys()].map((id) => /^\W*\w+/.exec(id)?.[0]),
      ...names.map(({ name }) => firstWord(name)),
    ];
    this.stems = [...new Set(stems)].filter((stem) => stem !== undefined);
  }

  /** The changes that retire an id. */
  of(id: string): Change[] {
    const exact = this.#exact.get(id);
    if (exact || this.#successors.has(id)) return changesOf(exact);
    const families = this.#families.filter(({ name }) => isOfFamily(id, name));
    if (families.length > 0) return changesOf(families);
    const base = SNAPSHOT.exec(id)?.[1];
    return changesOf(this.#aliases.get(id) ?? this.#exact.get(base ?? '') ?? this.#byName(id));
  }

  /** The retired ids that go on from these first characters. */
  startingWith(start: string): string[] {
    return [...this.#exact.keys()].filter((id) => id.length > start.length && id.startsWith(start));
  }

  /** The id that an SDK's constant stands for, as `Atlas2Dot5Large` and `MODEL_ATLAS_2_5_LARGE` do. */
  ofConstant(name: string): string | undefined {
    this.#constants ??= new Map([...this.#aliases.keys(), ...this.#exact.keys()].map((id) => [folded(id), id]));
    return this.#constants.get(folded(name.replace(/^\w*?(?:Model|MODEL)|(?<=\d)(?:Dot|p)(?=\d)/g, '')));
  }

  #byName(id: string): Retirement[] | undefined {
    if (this.#named.size === 0 || !/[-\d]/.test(id)) return undefined;
    return this.#named.get(nameKey(id)) ?? this.#named.get(nameKey(id.replace(REVISION, '')));
  }
}
