// Accounts for every use of a changed name. One that is neither a site nor shown to be of something else is a gap,
// provided that the provider's value could get there.
import { escapePattern } from '../../languages/code-text.ts';
import { groupsOf } from '../../platform/groups.ts';
import type { Catalog } from '../../providers/catalog.ts';
import { folded } from '../../text/names.ts';
import type { Program } from '../flow/program.ts';
import type { Callers } from '../results/call-graph.ts';
import type { EntryPoints } from '../results/entry-points.ts';
import type { Places } from '../results/places.ts';
import type { Doubt } from '../values/finding.ts';
import { doubtsInArguments } from './arguments.ts';
import { Channels } from './channels.ts';
import { findEntrances } from './entrances.ts';
import { type Exit, findExits } from './exits.ts';
import { Likelihood, type Loss } from './likelihood.ts';
import { mentionsInTemplates } from './templates.ts';
import { findUnexplained, type Unexplained } from './unexplained.ts';

export class Accounts {
  readonly #exits: Exit[];
  /** By the folded name of the change's target. */
  readonly #losses: Map<string, Loss[]>;
  readonly #names: string[];
  readonly #likelihood: Likelihood;

  constructor(
    private readonly program: Program,
    private readonly callers: Callers,
    private readonly places: Places,
    entryPoints: EntryPoints,
  ) {
    const entrances = program.contracts.apis.flatMap((api) => findEntrances(api, program.repository));
    this.#exits = [...findExits(program, callers, places), ...entrances];
    const losses = this.#exits.flatMap((exit) => exit.contents.map((content) => ({ ...content, exit })));
    this.#losses = groupsOf(losses, ({ change }) => folded(change.target.name ?? ''));
    this.#names = [...new Set(losses.flatMap(({ change }) => change.target.name || []))];
    this.#likelihood = new Likelihood(program.repository, new Channels(places, entryPoints));
  }

  /** The files that were not walked although, by their text, they may use a changed name on what left at an exit. */
  filesToExamine(): string[] {
    const { repository, active } = this.program;
    if (this.#names.length === 0) return [];
    // A member, a key in quotes, or a name in a pattern.
    const anyUse = new RegExp(`[.'"{,]\\s*(${this.#names.map(escapePattern).join('|')})(?![\\w$])`, 'g');
    const readers = repository.files.filter((file) => {
      const uses = active.has(file) ? [] : repository.text(file).matchAll(anyUse);
      const names = new Set(Array.from(uses, ([, name = '']) => folded(name)));
      return [...names].some((name) => this.#losses.get(name)?.some((loss) => this.#likelihood.mayBeIn(file, loss)));
    });
    // A module that stores a value usually has the function that gives it back.
    const stores = this.#exits.filter(
      ({ contents, isResponse, hasOnlyOutcome }) =>
        !isResponse && !hasOnlyOutcome && contents.some(({ isLoose }) => !isLoose),
    );
    return [...readers, ...stores.map(({ file }) => file)].filter((file) => !active.has(file));
  }

  doubts(catalog: Catalog): Doubt[] {
    const { program, callers, places } = this;
    const inCode = this.#names.length > 0 ? findUnexplained(program, callers, places, catalog) : [];
    const uses = [...inCode, ...mentionsInTemplates(program.repository, this.#names)];
    return [
      ...uses.flatMap((use) => this.#doubtsOf(use)),
      ...this.#exits.flatMap((exit) => doubtsInArguments(program.contracts, exit)),
    ];
  }

  #doubtsOf(use: Unexplained): Doubt[] {
    const { name, at } = use;
    const isNear = ({ exit }: Loss) => Number(exit.file === at.file);
    const losses = (this.#losses.get(folded(name)) ?? []).toSorted((a, b) => isNear(b) - isNear(a));
    return losses.flatMap((loss): Doubt[] => {
      const { api, change, exit } = loss;
      const likelihood = api.appliesIn(at.file, change) ? this.#likelihood.of(loss, use) : undefined;
      if (!likelihood) return [];
      const [owner = 'a changed object'] = change.target.owners ?? [];
      const lost = `is not followed through ${exit.description}`;
      if (likelihood === 'unlikely') {
        const message = `\`${name}\` is taken for the application's own field, although ${owner} has one and ${lost}.`;
        return [{ kind: 'escaped', at, message, specIds: [] }];
      }
      const message = `\`${name}\` is used on a value that may be ${owner}, which ${lost}.`;
      return [{ kind: 'untraced', at, message, specIds: [api.spec.id], changeId: change.id }];
    });
  }
}
