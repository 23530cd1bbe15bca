// Doubt about the code that the scan does not parse: other languages, and files that are too large or unreadable.
import path from 'node:path';
import { isText } from '../../checkout/files.ts';
import { placeOf } from '../../languages/code-text.ts';
import { languageOf } from '../../languages/languages.ts';
import { isLikelyUnparsedCode, providerSign, UnparsedCode, unparsedCodeIn } from '../../languages/unparsed-code.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Api } from '../contract/api.ts';
import { usesOutOfSight } from '../modules/out-of-sight.ts';
import type { Repository } from '../modules/repository.ts';
import { retirementIn } from '../retired/retirements.ts';
import type { Gap } from '../site.ts';
import type { Presumption } from '../values/finding.ts';
import { embeddedCodeIn } from './embedded-code.ts';
import { ChangedNames, type Nearness, type Sighting } from './sightings.ts';

interface Found {
  gaps: Gap[];
  presumptions: Presumption[];
}

/** In a generated file a name may stand thousands of times, and the first few say all there is to say. */
const MOST_LINES = 20;
const UNREADABLE =
  "It cannot be read: it is a link that leads to none of the repository's files, is over 64 MiB, is not text, or cannot be opened.";

/** Whether one of the file's imports goes to or through a file or folder with one of these names. */
function importsAny(repository: Repository, file: string, names: ReadonlySet<string>): boolean {
  return repository.specifiersIn(file).some((specifier) => specifier.split(/[/.]/).some((part) => names.has(part)));
}

/** The ids of the specs that have a change for the file's language. */
function specsFor(file: string, apis: readonly Api[]): string[] {
  const concerns = (api: Api) =>
    api.changes.all.some((change) => api.appliesIn(file, change)) ||
    api.spec.changes.some((change) => retirementIn(api.spec, change));
  return apis.filter(concerns).map(({ spec }) => spec.id);
}

/** The files that are too large to parse, and those that import one: what they get from it was not followed. */
function tooLargeCode(repository: Repository): UnparsedCode[] {
  const large = repository.unparsed.filter((file) => isText(repository.source.read(file)));
  const stems = new Set(large.map((file) => path.posix.parse(file).name));
  const importers = stems.size > 0 ? repository.files.filter((file) => importsAny(repository, file, stems)) : [];
  return [...large, ...importers].map((file) => new UnparsedCode(file, repository.text(file)));
}

function causeOf(file: string, { unparsed }: Repository): Pick<Gap, 'kind' | 'message'> {
  if (!languageOf(file)?.reading) {
    const kind = path.posix.extname(file);
    return { kind: 'unread-language', message: `Headwater does not read ${kind ? `${kind} files` : 'this script'}` };
  }
  const message = unparsed.includes(file)
    ? 'The file is too large to parse'
    : 'It imports a file that is too large to parse';
  return { kind: 'too-large', message };
}

/** `sentOn` are the changes to objects that the parsed code stores or sends, and that any code may therefore get. */
function search(
  api: Api,
  unparsed: readonly UnparsedCode[],
  repository: Repository,
  sentOn: ReadonlySet<Change>,
): Found {
  // scan/retired/ reads these files for what is retired.
  const changes = api.changes.all.filter((change) => !retirementIn(api.spec, change));
  if (changes.length === 0) return { gaps: [], presumptions: [] };
  const sign = providerSign(api.names, api.operations.hosts);
  const elsewhere = usesOutOfSight(api, repository);
  // Where parsed code fills the templates, scan/doubt/ accounts for them.
  const files = [...unparsed, ...embeddedCodeIn(repository, api, elsewhere.some(isLikelyUnparsedCode))];
  if (files.length === 0) return { gaps: [], presumptions: [] };
  const signed = new Set(files.filter((code) => code.shows(sign)));
  const languageKey = (code: UnparsedCode) => languageOf(code.path) ?? path.posix.extname(code.path);
  const signedLanguages = new Set([...signed].map(languageKey));
  const names = new ChangedNames(api, changes);
  const sent = new ChangedNames(
    api,
    changes.filter((change) => sentOn.has(change)),
  );
  const sightingsIn = (code: UnparsedCode): Sighting[] => {
    const look = (among: ChangedNames, nearness: Nearness) => [...among.sightingsIn(code.withoutComments, nearness)];
    if (signed.has(code)) return look(names, 'file');
    if (elsewhere.length > 0 || signedLanguages.has(languageKey(code))) return look(names, 'repository');
    return sentOn.size > 0 ? look(sent, 'repository') : [];
  };
  const presumptions = new Map<Change, Presumption>();
  const gaps = files.flatMap((code) => {
    const { kind, message: cause } = causeOf(code.path, repository);
    const lines = new Map<string, Map<number, Gap>>();
    for (const { change, index, written, isConvincing } of sightingsIn(code)) {
      const own = lines.get(change.id) ?? new Map<number, Gap>();
      const isEnough = isConvincing ? own.size >= MOST_LINES : presumptions.has(change);
      if (isEnough || !api.appliesIn(code.typedPath, change)) continue;
      const { file, line } = placeOf(code, index);
      if (!isConvincing) {
        presumptions.set(change, { specId: api.spec.id, changeId: change.id, place: `${file}:${line}` });
        continue;
      }
      const column = index - code.text.lastIndexOf('\n', index);
      const message = `${cause}, and this line names \`${written}\`. Check whether that is ${api.spec.provider}'s.`;
      if (!own.has(line))
        own.set(line, { kind, file, line, column, changeId: change.id, message, specIds: [api.spec.id] });
      lines.set(change.id, own);
    }
    return [...lines.values()].flatMap((own) => [...own.values()]);
  });
  return { gaps, presumptions: [...presumptions.values()] };
}

/** Nothing is known of such a file, so it may hide a site of any change that applies to its language. */
function unreadableFiles(repository: Repository, apis: readonly Api[]): Gap[] {
  const { source, unparsed } = repository;
  const files = [
    ...unparsed.filter((file) => !isText(source.read(file))),
    ...source.paths.filter((file) => isLikelyUnparsedCode(file) && source.read(file) === undefined),
  ];
  return files.map((file) => ({ kind: 'too-large', file, message: UNREADABLE, specIds: specsFor(file, apis) }));
}

function importedUnreadFolders(repository: Repository, apis: readonly Api[]): Gap[] {
  const message = 'The application imports from this folder, which links out of the repository or is not checked out.';
  return (repository.source.unreadFolders ?? []).flatMap((folder): Gap[] => {
    const importer = repository.files.find((file) =>
      importsAny(repository, file, new Set([path.posix.basename(folder)])),
    );
    return importer ? [{ kind: 'too-large', file: folder, message, specIds: specsFor(importer, apis) }] : [];
  });
}

export function searchUnreadCode(repository: Repository, apis: readonly Api[], sentOn: ReadonlySet<Change>): Found {
  const files = [...unparsedCodeIn(repository.source), ...tooLargeCode(repository)];
  const found = apis.map((api) => search(api, files, repository, sentOn));
  const unreadable = [...unreadableFiles(repository, apis), ...importedUnreadFolders(repository, apis)];
  return {
    gaps: [...unreadable, ...found.flatMap(({ gaps }) => gaps)],
    presumptions: found.flatMap(({ presumptions }) => presumptions),
  };
}
