// Accounts for every use of a changed name. One that is neither a site nor shown to be of something else is a gap,
// provided that the provider's value could get there.
import { escapePattern } from '../../languages/code-text.ts';
import type { Catalog } from '../../providers/catalog.ts';
import { folded } from '../../text/names.ts';
import { add } from '../contract/changes.ts';
import type { Program } from '../flow/program.ts';
import type { Callers } from '../results/call-graph.ts';
import type { EntryPoints } from '../results/entry-points.ts';
import type { Places } from '../results/places.ts';
import type { Doubt } from '../values/finding.ts';
import { doubtsInArguments } from './arguments.ts';
import type { Content } from './contents.ts';
import { type Exit, findExits } from './exits.ts';
import { isCommon, OwnNames } from './own-names.ts';
import { mentionsInTemplates } from './templates.ts';
import { findUnexplained, type Unexplained } from './unexplained.ts';
import { ownerWordsOf, storeOf, Ways } from './ways.ts';

interface Loss {
  exit: Exit;
  content: Content;
}

export class Accounts {
  readonly #exits: Exit[];
  /** By the folded name of the change's target. */
  readonly #losses = new Map<string, Loss[]>();
  readonly #ownNames: OwnNames;
  readonly #ways: Ways;

  constructor(
    private readonly program: Program,
    private readonly callers: Callers,
    private readonly places: Places,
    entryPoints: EntryPoints,
  ) {
    this.#exits = findExits(program, callers, places);
    this.#ownNames = new OwnNames(program.repository);
    this.#ways = new Ways(places, entryPoints, this.#ownNames);
    for (const exit of this.#exits) {
      for (const content of exit.contents)
        add(this.#losses, folded(content.change.target.name ?? ''), { exit, content });
    }
  }

  /** The files that were not walked although, by their text, they may use a changed name on what left at an exit. */
  filesToExamine(): string[] {
    const { repository, active } = this.program;
    const losses = [...this.#losses.values()].flat();
    const names = this.#names();
    if (names.length === 0) return [];
    const anyRead = new RegExp(
      `(?:[.'"{,]\\s*)(${names.map(escapePattern).join('|')})(?![\\w$:])|[{,]\\s*(${
        names
          .filter((name) => !isCommon(name))
          .map(escapePattern)
          .join('|') || '(?!)'
      }):`,
      'g',
    );
    const readers = repository.files.filter((file) => {
      const text = active.has(file) ? '' : repository.text(file);
      const found = new Set(Array.from(text.matchAll(anyRead), ([, read, key]) => read ?? key ?? ''));
      return [...found].some((name) => this.#losses.get(folded(name))?.some((loss) => this.#mayRead(file, name, loss)));
    });
    // A module that stores a value usually has the function that gives it back.
    const stores = losses.flatMap(({ exit, content }) => (exit.isResponse || content.isLoose ? [] : exit.file));
    return [...new Set([...readers, ...stores])].filter((file) => !active.has(file));
  }

  #names(): string[] {
    return [...new Set([...this.#losses.values()].flat().flatMap(({ content }) => content.change.target.name ?? []))];
  }

  /** A quick test that `Ways` is stricter than. */
  #mayRead(file: string, name: string, { exit, content }: Loss): boolean {
    const { repository } = this.program;
    const text = repository.text(file);
    const namesOwner = () =>
      ownerWordsOf(content).some((word) =>
        new RegExp(`${word}s?[?!\\]\\d[]*\\.${escapePattern(name)}\\b`, 'i').test(text),
      );
    if (exit.wrapper !== undefined) return file === exit.file && (!isCommon(name) || namesOwner());
    if (content.change.target.kind === 'symbol') return namesOwner();
    if (content.isLoose)
      return !isCommon(name) && ownerWordsOf(content).some((word) => text.includes(word)) && !this.#ownNames.has(name);
    if (!isCommon(name)) return true;
    if (content.under !== undefined && !text.includes(content.under)) return false;
    const store = exit.isResponse ? '' : storeOf(exit.label ?? '');
    return (
      (store !== '' && text.includes(store)) ||
      this.#ways.routesOf(exit).some((route) => text.includes(route.split('{}')[0] ?? '')) ||
      (!exit.isResponse && repository.importersOf(exit.file, new Set([name])).includes(file)) ||
      (!this.#ownNames.has(name) && namesOwner())
    );
  }

  doubts(catalog: Catalog): Doubt[] {
    const { program, callers, places } = this;
    const uses =
      this.#losses.size === 0
        ? []
        : [
            ...findUnexplained(program, callers, places, catalog),
            ...mentionsInTemplates(program.repository, this.#names()),
          ];
    return [
      ...uses.flatMap((use) => this.#doubtsOf(use)),
      ...this.#exits.flatMap((exit) => doubtsInArguments(program.contracts, exit)),
    ];
  }

  #doubtsOf(use: Unexplained): Doubt[] {
    const { name, at } = use;
    const losses = (this.#losses.get(folded(name)) ?? []).toSorted(
      (a, b) => Number(b.exit.file === at.file) - Number(a.exit.file === at.file),
    );
    return losses.flatMap(({ exit, content }): Doubt[] => {
      const { api, change } = content;
      const likelihood = api.appliesIn(at.file, change) ? this.#ways.judge(exit, content, use) : undefined;
      if (!likelihood) return [];
      const [owner = 'a changed object'] = change.target.owners ?? [];
      if (likelihood === 'unlikely') {
        const message = `\`${name}\` is taken for the application's own field, although ${owner} has one and is not followed through ${exit.description}.`;
        return [{ kind: 'escaped', at, message, specIds: [] }];
      }
      const message = `\`${name}\` is used on a value that may be ${owner}, which is not followed through ${exit.description}.`;
      return [{ kind: 'untraced', at, message, specIds: [api.spec.id], changeId: change.id }];
    });
  }
}
