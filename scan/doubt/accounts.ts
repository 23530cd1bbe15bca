// Accounts for every use of a changed name. One that is neither a site nor shown to be of something else is a gap,
// provided that the provider's value could get there.
import { escapePattern } from '../../languages/code-text.ts';
import { groupsOf } from '../../platform/groups.ts';
import type { Catalog } from '../../providers/catalog.ts';
import type { Change } from '../../schema/changespec.ts';
import { camelCase, folded } from '../../text/names.ts';
import type { Api } from '../contract/api.ts';
import { isReceived } from '../contract/changes.ts';
import type { Program } from '../flow/program.ts';
import type { Callers } from '../results/call-graph.ts';
import type { EntryPoints } from '../results/entry-points.ts';
import type { Places } from '../results/places.ts';
import type { Doubt, Presumption } from '../values/finding.ts';
import type { Location } from '../values/values.ts';
import { doubtsInArguments } from './arguments.ts';
import { Channels } from './channels.ts';
import { findEntrances } from './entrances.ts';
import { type Exit, findExits } from './exits.ts';
import { Likelihood, type Loss } from './likelihood.ts';
import { keysThatMayBeSent } from './open-requests.ts';
import { isCommon, OwnNames } from './own-names.ts';
import { mentionsInQueries } from './queries.ts';
import { doubtsUnderSettings } from './settings-urls.ts';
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

  /** The changes to objects that are stored or sent whole, and so may reach code in any language. */
  changesSentOn(): Set<Change> {
    return new Set(this.#sentOn().map(({ change }) => change));
  }

  settle(catalog: Catalog): { doubts: Doubt[]; presumptions: Presumption[] } {
    const { program, callers, places } = this;
    const inCode = this.#names.length > 0 ? findUnexplained(program, callers, places, catalog) : [];
    const uses = [
      ...inCode,
      ...mentionsInTemplates(program.repository, this.#names),
      ...mentionsInQueries(program.repository, this.#names),
    ];
    const doubts: Doubt[] = [];
    const presumptions: Presumption[] = [];
    const presume = ({ spec }: Api, { id }: Change, at: Location) =>
      presumptions.push({ specId: spec.id, changeId: id, place: `${at.file}:${places.of(at).line}` });
    for (const use of uses) {
      for (const loss of this.#lossesOf(use)) {
        const likelihood = this.#likelihood.of(loss, use);
        if (likelihood === 'possible') doubts.push(doubtOf(use, loss));
        if (likelihood === 'unlikely') presume(loss.api, loss.change, use.at);
      }
    }
    const ownNames = new OwnNames(program.repository);
    for (const api of program.contracts.apis) {
      for (const { change, at } of keysThatMayBeSent(api, program.repository)) {
        const {
          id: changeId,
          target: { name = '' },
        } = change;
        const message = `\`${name}\` may be sent to the provider by a request whose fields are not all in sight.`;
        if (isCommon(name) || ownNames.isColumn(name)) presume(api, change, at);
        else doubts.push({ kind: 'untraced', at, message, specIds: [api.spec.id], changeId });
      }
    }
    const inArguments = this.#exits.flatMap((exit) => doubtsInArguments(program.contracts, exit));
    return {
      doubts: [
        ...doubts,
        ...inArguments,
        ...program.contracts.apis.flatMap((api) => doubtsUnderSettings(api, program.repository)),
      ],
      presumptions: [...presumptions, ...this.#inUnwalkedFiles()],
    };
  }

  /** A file that gave no reason to walk it may still read such a name from what was stored or sent. */
  #inUnwalkedFiles(): Presumption[] {
    const { repository, active } = this.program;
    const files = repository.files.filter((file) => !active.has(file));
    const ways = groupsOf(
      this.#sentOn().filter(({ change }) => isReceived(change)),
      ({ api, change, under }) => `${api.spec.id} ${change.id} ${under}`,
    );
    return [...ways.values()].flatMap(([loss]) => {
      if (!loss) return [];
      const { api, change, under = '' } = loss;
      const { name = '' } = change.target;
      const spellings = [name, camelCase(name)].map(escapePattern).join('|');
      const read = new RegExp(`(?:[\\w)\\]?]\\.|\\[['"])(?:${spellings})(?![\\w$(])`);
      const mayRead = (text: string) => text.includes(under) && read.test(text);
      const file = files.find((file) => mayRead(repository.text(file)) && api.appliesIn(file, change));
      if (file === undefined) return [];
      const start = repository.text(file).search(read);
      const { line } = this.places.of({ file, span: { start, end: start } });
      return { specId: api.spec.id, changeId: change.id, place: `${file}:${line}` };
    });
  }

  #sentOn(): Loss[] {
    return [...this.#losses.values()]
      .flat()
      .filter(({ exit, isLoose }) => !isLoose && !exit.hasOnlyOutcome && !exit.isRelay);
  }

  /** Those in the use's own file come first, as the likeliest cause. */
  #lossesOf({ name, at }: Unexplained): Loss[] {
    const isNear = ({ exit }: Loss) => Number(exit.file === at.file);
    return (this.#losses.get(folded(name)) ?? [])
      .filter(({ api, change }) => api.appliesIn(at.file, change))
      .sort((a, b) => isNear(b) - isNear(a));
  }
}

function doubtOf({ name, at }: Unexplained, { api, change, exit }: Loss): Doubt {
  const [owner = 'a changed object'] = change.target.owners ?? [];
  const message = `\`${name}\` is used on a value that may be ${owner}, which is not followed through ${exit.description}.`;
  return { kind: 'untraced', at, message, specIds: [api.spec.id], changeId: change.id };
}
