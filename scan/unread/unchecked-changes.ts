// The breaking changes that the scan cannot look for. They are listed, so that "no site" is not taken for "no break".

import { placeOf } from '../../languages/code-text.ts';
import { providerSign, UnparsedCode, unparsedCodeIn } from '../../languages/unparsed-code.ts';
import type { Change } from '../../schema/changespec.ts';
import { singular } from '../../text/names.ts';
import type { Api } from '../contract/api.ts';
import { effectOf } from '../contract/changes.ts';
import type { Repository } from '../modules/repository.ts';
import { searchedFiles } from '../retired/code/searched-files.ts';
import { retirementIn } from '../retired/retirements.ts';
import { listedPathsOf } from '../retired/targets/endpoints.ts';
import type { ScanResult, UncheckedChange } from '../site.ts';
import type { Presumption } from '../values/finding.ts';
import { ChangedNames, namedSegments } from './sightings.ts';

type Account = Pick<UncheckedChange, 'reason' | 'blocking'>;

const NO_TARGET: Account = { reason: 'It names nothing that can be looked for in code.', blocking: true };
const SHOWS_AT_ONCE: Account = {
  reason: 'It concerns the package as a whole, and shows as soon as that is installed or loaded.',
  blocking: false,
};
/** Changes to a package as a whole that cannot go unnoticed. What a new API version brings is in the other changes. */
const PACKAGE_RULES = new Map<string, Account | undefined>([
  ['engine-narrowed', SHOWS_AT_ONCE],
  ['module-format-removed', SHOWS_AT_ONCE],
  ['api-version-changed', undefined],
]);

function hasTarget({ target: { kind, name, path, module, owners } }: Change): boolean {
  // A module is found by its imports, and a constructor by its class.
  if (kind === 'symbol' && (module ?? owners)) return true;
  return kind !== 'other' && Boolean(kind === 'operation' ? (path ?? name) : name);
}

/** Where the code first names each of these changes. */
function firstSightings(api: Api, changes: readonly Change[], files: readonly UnparsedCode[]): Map<Change, string> {
  const places = new Map<Change, string>();
  const names = new ChangedNames(api, changes);
  for (const code of files) {
    if (places.size === changes.length) break;
    for (const { change, index, isConvincing } of names.sightingsIn(code.withoutComments, 'file')) {
      if (!isConvincing || places.has(change) || !api.appliesIn(code.typedPath, change)) continue;
      places.set(change, `${code.path}:${placeOf(code, index).line}`);
    }
  }
  return places;
}

function accountOf(
  change: Change,
  sightedAt: string | undefined,
  files: readonly UnparsedCode[],
  isWritten: (text: string) => boolean,
): Account | undefined {
  if (PACKAGE_RULES.has(change.rule)) return PACKAGE_RULES.get(change.rule);
  if (hasTarget(change)) {
    // Such as a field that may now be null. Every use would be a site, and most are sound.
    const reason = `It breaks only some uses, and ${sightedAt} may be one.`;
    return sightedAt ? { reason, blocking: false } : undefined;
  }
  // Prose that ends something for `atlas-2` concerns only a repository that has that id.
  const ids = (change.sunsetOn && change.target.name?.match(/(?<=`)[\w.-]*\d[\w.-]*(?=`)/g)) || [];
  if (ids.length > 0 && !ids.some(isWritten)) return undefined;
  const resource = namedSegments(change.target.path).at(-1)?.toLowerCase().split(/[_-]/).at(-1);
  const isOutOfSight =
    resource && !files.some(({ text }) => text.toLowerCase().includes(singular(resource).replace(/y$/, '')));
  return isOutOfSight ? undefined : NO_TARGET;
}

/** An API whose paths the catalog lacks is looked for by its name, and finding nothing under a guess proves nothing. */
function accountOfNamedApi(api: Api, change: Change): Account | undefined {
  const retired = retirementIn(api.spec, change);
  if (retired?.what !== 'api-name' || listedPathsOf({ api }, retired.name)) return undefined;
  const isSpelledOut = api.spec.changes.some(
    ({ target, sunsetOn }) => target.kind === 'operation' && sunsetOn !== undefined && sunsetOn === change.sunsetOn,
  );
  return isSpelledOut
    ? { reason: 'It was looked for by its name, and by the endpoints that end on the same day.', blocking: false }
    : {
        reason: `It was looked for only by its name, as the catalog lacks the paths of ${retired.name}.`,
        blocking: true,
      };
}

/** `reached` are the parsed files that the provider's values may reach. */
export function uncheckedChanges(
  apis: readonly Api[],
  repository: Repository,
  reached: ReadonlySet<string>,
  { sites, gaps }: Pick<ScanResult, 'sites' | 'gaps'>,
  presumptions: readonly Presumption[],
): UncheckedChange[] {
  const parsed = repository.files.map((file) => new UnparsedCode(file, repository.text(file)));
  const isWritten = (text: string) => searchedFiles(repository).some((file) => file.text.includes(text));
  return apis.flatMap((api) => {
    const { id: specId, changes } = api.spec;
    const placed = new Set([
      ...sites.filter((site) => site.specId === specId).map(({ changeId }) => changeId),
      ...gaps.filter(({ specIds }) => specIds.includes(specId)).map(({ changeId }) => changeId),
    ]);
    const unplaced = changes.filter((change) => change.severity === 'breaking' && !placed.has(change.id));
    const presumed = unplaced.flatMap(({ id: changeId, summary }) => {
      const use = presumptions.find((each) => each.specId === specId && each.changeId === changeId);
      const reason = `Its name is used at ${use?.place}, on a value that is presumed not to be the provider's.`;
      return use ? { specId, changeId, summary, reason, blocking: false } : [];
    });
    const guessed = unplaced.flatMap((change) => {
      const account = accountOfNamedApi(api, change);
      return account ? { specId, changeId: change.id, summary: change.summary, ...account } : [];
    });
    const open = unplaced.filter(
      (change) => !retirementIn(api.spec, change) && !(effectOf(change) && hasTarget(change)),
    );
    if (open.length === 0) return [...guessed, ...presumed];
    const sign = providerSign(api.names, api.operations.hosts);
    const files = [...parsed, ...unparsedCodeIn(repository.source)].filter(
      (code) => reached.has(code.path) || code.shows(sign),
    );
    const sightings = firstSightings(api, open.filter(hasTarget), files);
    const unsought = open.flatMap((change) => {
      const account = accountOf(change, sightings.get(change), files, isWritten);
      return account ? { specId, changeId: change.id, summary: change.summary, ...account } : [];
    });
    return [...unsought, ...guessed, ...presumed];
  });
}
