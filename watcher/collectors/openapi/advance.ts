// Moves a source's baseline on to a snapshot, and drafts the step.
import { withVersionForm } from '../../../diff/openapi/api-version.ts';
import { fingerprintOf, stepLabels } from '../../../diff/openapi/labels.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import type { Citation } from '../../../schema/changespec.ts';
import type { Comparison, SourceStep } from '../../../specs/draft.ts';
import type { Progress } from '../../collector.ts';
import type { DocumentBytes } from './compute.ts';
import { type ReadFile, readFiles, type Snapshot, UNCHANGED } from './snapshot.ts';
import type { DocumentRevision, KnownFile, OpenApiContext, OpenApiState } from './state.ts';

const CONFIRM_AFTER_SECONDS = 15 * 60;

/** Commits a state with the artifacts that its baseline needs, and gives it back. */
export async function commitState(
  context: OpenApiContext,
  state: OpenApiState,
  rest: Pick<Progress<OpenApiState>, 'steps'> = {},
): Promise<OpenApiState> {
  const baseline = state.baseline ? citationsOf(state.baseline, 'old').map(({ sha256 }) => sha256) : [];
  await context.commit({ state, baseline, recheckIn: state.held ? CONFIRM_AFTER_SECONDS : undefined, ...rest });
  return state;
}

export async function advance(context: OpenApiContext, state: OpenApiState, snapshot: Snapshot): Promise<OpenApiState> {
  const { position, label } = snapshot;
  const read = await readFiles(context, snapshot, state.baseline?.files ?? []);
  const baseline = state.baseline && { ...state.baseline, files: withCharsets(state.baseline.files, read) };
  if (baseline && read.length === baseline.files.length && read.every((file) => !file.bytes)) {
    const examples = baseline.examples ?? (await captureExamples(context, snapshot));
    return commitState(context, {
      ...state,
      held: undefined,
      isInherited: undefined,
      baseline: { ...baseline, files: read, examples, position },
    });
  }

  const id = position?.commit.sha.slice(0, 7) ?? fingerprintOf(read.map(({ citation }) => citation));
  const date = (position?.commit.date ?? context.now().toISOString()).slice(0, 10);
  context.report(`reading ${label} (${date}, ${id})`);
  const previous = baseline && (await bytesOf(context, baseline.files, 'the baseline'));
  const { title, oldTitle, version, comparison } = await context.compute(
    'readRevision',
    await bytesOf(context, read, label),
    previous,
  );
  const isAnotherApi = state.isInherited && (title !== oldTitle || comparison?.removesMost);
  // Downloads seldom break off twice at the same line, and a commit never does. A document may differ at every
  // download, as by a timestamp, so it is the lost end that must be the same.
  if (comparison?.lostEnd && !position && !isAnotherApi) {
    const held = sha256(JSON.stringify(comparison.lostEnd));
    if (held !== state.held) {
      context.report('the end of the document is gone from this revision: holding it until a second capture agrees');
      return commitState(context, { ...state, held });
    }
  }
  if (comparison?.removesMost && !state.held && !isAnotherApi) {
    context.report('most of the API is gone from this revision: holding it until a second capture confirms that');
    return commitState(context, { ...state, held: id });
  }

  const files = await storeFiles(context, read);
  const revision = {
    files,
    examples: await captureExamples(context, snapshot),
    version,
    mark: `${date}, ${id}`,
    position,
  };
  const steps: SourceStep[] = [];
  if (baseline && !isAnotherApi && comparison?.changes.length) {
    const { removesMost, lostEnd, ...found } = comparison;
    const form = (await context.provider())?.apiVersion?.form;
    const appliesTo = withVersionForm(found.appliesTo, [baseline.version, version], form);
    steps.push({ ...stepBetween(baseline, revision, { ...found, appliesTo }, state.drafted + 1), name: title });
  }
  return commitState(
    context,
    { ...state, held: undefined, isInherited: undefined, baseline: revision, drafted: state.drafted + steps.length },
    { steps },
  );
}

/** Release 0.1.0 recorded no charsets. What is declared now was most likely declared then. */
function withCharsets(baseline: KnownFile[], read: KnownFile[]): KnownFile[] {
  const declared = new Map(read.map(({ name, charset }) => [name, charset]));
  return baseline.map((file) => ({ ...file, charset: file.charset ?? declared.get(file.name) }));
}

function stepBetween(
  old: DocumentRevision,
  next: DocumentRevision,
  comparison: Comparison,
  nth: number,
): Omit<SourceStep, 'name'> {
  const isNewFile = old.position?.path !== next.position?.path;
  const apiVersion = comparison.appliesTo?.apiVersion ?? stepInPaths(old.position?.path, next.position?.path);
  const labelled = ({ version, mark, position }: DocumentRevision) => ({
    version,
    mark: (isNewFile && position?.path) || mark,
  });
  return {
    ...comparison,
    ...(apiVersion && { appliesTo: { ...comparison.appliesTo, apiVersion } }),
    ...stepLabels(labelled(old), labelled(next)),
    occurrence: (isNewFile ? next.position?.path : next.position?.commit.sha) ?? nth,
    releasedOn: isNewFile ? undefined : next.position?.commit.date?.slice(0, 10),
    artifacts: [...citationsOf(old, 'old'), ...citationsOf(next, 'new')],
  };
}

/** Where each version of an API has a file, the paths name the versions even if the documents do not. */
function stepInPaths(oldPath = '', nextPath = ''): { from: string; to: string } | undefined {
  const [old = [], next = []] = [oldPath, nextPath].map((file) => [...(file.match(/\d+(?:[.-]\d+)*/g) ?? [])]);
  const at = old.findIndex((number, index) => number !== next[index]);
  const [from, to] = [old[at], next[at]];
  return from && to ? { from, to } : undefined;
}

export function citationsOf(
  { files, examples }: Pick<DocumentRevision, 'files' | 'examples'>,
  side: Citation['side'],
): Citation[] {
  const cited = files.map(({ name, citation, charset }): Citation => {
    const file = { ...citation, side, ...(charset && { charset }) };
    return name === '' ? { ...file, role: 'document' } : { ...file, role: 'part', name };
  });
  return examples ? [...cited, { ...examples, role: 'examples', side }] : cited;
}

export async function bytesOf(context: OpenApiContext, files: ReadFile[], label: string): Promise<DocumentBytes> {
  const loaded = [];
  for (const { name, bytes, citation, charset } of files) {
    loaded.push({ name: name || label, bytes: bytes ?? (await context.artifacts.get(citation.sha256)), charset });
  }
  const [root, ...parts] = loaded;
  if (!root) throw new HeadwaterError('unavailable', `${label} was answered as unchanged, but was never captured.`);
  return [root, ...parts];
}

export async function storeFiles(context: OpenApiContext, read: ReadFile[]): Promise<KnownFile[]> {
  const files: KnownFile[] = [];
  for (const { bytes, ...file } of read) {
    const { etag, lastModified } = file.tag;
    const origin = { url: file.citation.url, etag, lastModified };
    files.push(bytes ? { ...file, citation: await context.capture(bytes, origin) } : file);
  }
  return files;
}

async function captureExamples(context: OpenApiContext, snapshot: Snapshot): Promise<Citation | undefined> {
  const { examples } = context.source.options;
  if (!examples) return undefined;
  const reading = await snapshot.examples(examples);
  if (reading && reading !== UNCHANGED)
    return context.capture(reading.bytes, { url: reading.url, charset: reading.charset });
  context.report(`the examples file ${examples} does not exist at this revision`);
  return undefined;
}
