// Where the analysis gave up, and which specs may have a site there.
import { escapePattern } from '../../languages/code-text.ts';
import type { Api } from '../contract/api.ts';
import { isReceived, isRetiredValue } from '../contract/changes.ts';
import { ofKind } from '../contract/shape.ts';
import type { Program } from '../flow/program.ts';
import { sinkKindOf } from '../flow/sinks.ts';
import type { Gap, Site } from '../site.ts';
import type { OutsideCall } from '../values/activation.ts';
import type { Doubt } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import { held, valuesOf } from '../values/values.ts';
import type { Callers } from './call-graph.ts';
import type { Places } from './places.ts';

const SETTINGS_FILE = /(?:\.(?:ya?ml|toml|ini|json)|(?:^|\/)\.env[\w.]*)$/;
const MAX_SETTINGS_LENGTH = 100_000;

export function collectGaps(program: Program, callers: Callers, sites: readonly Site[], places: Places): Gap[] {
  const { repository, contracts } = program;
  const readersOf = readerFinder(program, sites);
  const activations = [...callers.keys()];
  const doubts: Doubt[] = [
    ...program.doubts,
    ...activations.flatMap(({ doubts }) => doubts),
    ...activations.flatMap(({ outsideCalls }) =>
      outsideCalls.flatMap((call) => escapes(program, call, places, readersOf)),
    ),
    ...untracedValues(program, sites),
    ...contracts.apis.flatMap(withoutTypes),
  ];
  const gaps = doubts.map(({ kind, message, at, file = at?.file, specIds }): Gap => {
    // A site is on a line that names its target.
    const text = file === undefined || kind === 'bound' ? undefined : repository.text(file);
    const mayHide = ({ changes }: Api) =>
      text === undefined || changes.all.some(({ target }) => text.includes(target.name ?? ''));
    return {
      kind,
      file,
      line: at && places.of(at).line,
      column: at && places.of(at).column,
      message,
      specIds: specIds ?? contracts.apis.filter(mayHide).map(({ spec }) => spec.id),
    };
  });
  const merged = new Map<string, Gap>();
  for (const gap of gaps) {
    // One example says that a type leaves the application's sight.
    const isNote = gap.kind === 'escaped' && gap.specIds.length === 0;
    const key = JSON.stringify(isNote ? gap.message.split(' ', 1) : [gap.file, gap.line, gap.message]);
    const first = merged.get(key) ?? gap;
    merged.set(key, { ...first, specIds: [...new Set([...first.specIds, ...gap.specIds])] });
  }
  return [...merged.values()].sort((a, b) =>
    a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : (a.file ?? '') < (b.file ?? '') ? -1 : 1,
  );
}

/** A changed object that is handed to a missing file may be read there. One that is stored or sent may be read anywhere. */
function escapes(
  { contracts, active, repository }: Program,
  call: OutsideCall,
  places: Places,
  readersOf: (name: string) => string[],
): Doubt[] {
  const { callee, given, at, calleeSpan, facts } = call;
  const { step } = callee.root;
  const label = places.label(at, calleeSpan);
  // A database client that is generated, and so is missing, reads no fields.
  const isMissing = step.kind === 'import' && /^(?:[.~#$]|@\/|$)/.test(step.specifier) && !sinkKindOf(label);
  if (contracts.isSdk(callee) || (!isMissing && !sinkKindOf(label))) return [];
  const isResponse = sinkKindOf(label) === 'response';
  const trails = held('trail', valuesOf(given));
  // A member that may be an object or its id is nearly always the id.
  const isWhole = (trail: Trail) =>
    (trail.step.kind === 'cast' ? trail.parent : trail)?.step.kind !== 'member' || contracts.isPayload(trail);
  // A response is often a list, or a page that holds one.
  const items = isResponse ? trails.map((trail) => trail.element()) : [];
  const wholes = [...trails.filter(isWhole), ...items];
  return contracts.apis.flatMap((api): Doubt[] => {
    const shapes = wholes.flatMap((trail) => ofKind('typed', api.shapes.of(trail, facts)));
    const lost = shapes.flatMap((shape) =>
      api.changes
        .at(shape)
        .filter(isReceived)
        .map(({ target }) => ({ owner: shape.owner, name: target.name ?? '' })),
    );
    if (isMissing) {
      return lost.slice(0, 1).map(({ owner }) => ({
        kind: 'escaped',
        at,
        message: `${owner} is handed to \`${label}\`, whose file is not in the repository.`,
        specIds: [api.spec.id],
      }));
    }
    const reads = lost.flatMap((field) => readersOf(field.name).map((file) => ({ ...field, file })));
    // A file that none of the provider's values was seen to reach may well be the one that gets the response.
    // Where the server writes a field of that name, the reader more likely has the application's own row.
    const isOwn = (name: string) => {
      const written = new RegExp(`(?<![.\\w])${escapePattern(name)}["']?\\s*[:=](?!=)`);
      return [...active].some((file) => written.test(repository.text(file)));
    };
    const received = isResponse ? reads.find(({ file, name }) => !active.has(file) && !isOwn(name)) : undefined;
    const read = received ?? reads[0];
    if (!read) return [];
    const message = `${read.owner} leaves whole through \`${label}\`, and ${read.file} reads a \`${read.name}\` of unknown origin.`;
    return [{ kind: 'escaped', at, message, specIds: received ? [api.spec.id] : [] }];
  });
}

/** Finds the files with no site that read a member. A name of one word is too common to suggest anything. */
function readerFinder({ repository }: Program, sites: readonly Site[]): (name: string) => string[] {
  const readers = new Map<string, string[]>();
  const others = repository.files.filter((file) => !sites.some((site) => site.file === file));
  const find = (name: string) => {
    const read = new RegExp(`\\.${escapePattern(name)}\\b`);
    return /[a-z][_A-Z]/.test(name) ? others.filter((file) => read.test(repository.text(file))) : [];
  };
  return (name) => {
    const files = readers.get(name) ?? find(name);
    readers.set(name, files);
    return files;
  };
}

/** A retired value that is written out but was not seen to reach the provider, in code or in a file of settings. */
function untracedValues({ contracts, constants, accountedFor, repository }: Program, sites: readonly Site[]): Doubt[] {
  if (contracts.retiredValues.size === 0) return [];
  const doubt = (value: string, at: Doubt['at']): Doubt => {
    const apis = contracts.apis.filter(({ changes }) => changes.named(value).some(isRetiredValue));
    const message = `"${value}" is retired, and was not seen to reach the provider from here.`;
    return { kind: 'untraced', at, message, specIds: apis.map(({ spec }) => spec.id) };
  };
  const inCode = [...constants.values()].flat().filter(({ value, at }) => {
    const isRetired = typeof value === 'string' && contracts.retiredValues.get(value) && !accountedFor.has(at.span);
    return isRetired && !sites.some(({ file, expression }) => file === at.file && expression.start === at.span.start);
  });
  const inSettings = repository.source.paths
    .filter((file) => SETTINGS_FILE.test(file))
    .flatMap((file) => {
      const text = repository.text(file);
      const values = text.length > MAX_SETTINGS_LENGTH ? [] : [...text.matchAll(/[:=] *["']?([\w.:/-]+)/g)];
      return values
        .filter(([, value = '']) => contracts.retiredValues.get(value))
        .map(({ 1: value = '', index: start }) => {
          const span = { start, end: start };
          return doubt(value, { file, span, statement: span });
        });
    });
  return [...inCode.map(({ value, at }) => doubt(String(value), at)), ...inSettings];
}

function withoutTypes({ spec, changes }: Api): Doubt[] {
  const unplaced = changes.all.filter(
    (change) => isReceived(change) && !change.target.owners && !change.target.path && !change.operations,
  );
  return unplaced.slice(0, 1).map(({ target }) => {
    const message = `The spec names the field \`${target.name}\` without the type or operation that has it, so its reads cannot be found.`;
    return { kind: 'no-types', message, specIds: [spec.id] };
  });
}
