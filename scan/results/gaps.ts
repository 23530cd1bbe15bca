// Where the analysis gave up, and which specs may have a site there.
import type { Api } from '../contract/api.ts';
import { isReceived } from '../contract/changes.ts';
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

export function collectGaps(
  program: Program,
  callers: Callers,
  sites: readonly Site[],
  places: Places,
  unexplained: readonly Doubt[],
): Gap[] {
  const { repository, contracts } = program;
  const activations = [...callers.keys()];
  const doubts: Doubt[] = [
    ...program.doubts,
    ...activations.flatMap(({ doubts }) => doubts),
    ...activations.flatMap(({ outsideCalls }) =>
      outsideCalls.flatMap((call) => handedToMissingFile(program, call, places)),
    ),
    ...unexplained,
    ...contracts.apis.flatMap(withoutTypes),
  ];
  const siteKeys = new Set(sites.map(({ file, name, changeId }) => `${file} ${name.start} ${changeId}`));
  const isSite = ({ at, changeId }: Doubt) => at && siteKeys.has(`${at.file} ${places.unquoted(at).start} ${changeId}`);
  const gaps = doubts
    .filter((doubt) => !isSite(doubt))
    .map(({ kind, message, at, file = at?.file, specIds, changeId }): Gap => {
      // A site is on a line that names its target.
      const text = file === undefined || kind === 'bound' ? undefined : repository.text(file);
      const mayHide = ({ changes }: Api) =>
        text === undefined || changes.all.some(({ target }) => text.includes(target.name ?? ''));
      return {
        kind,
        file,
        line: at && places.of(at).line,
        column: at && places.of({ file: at.file, span: places.unquoted(at) }).column,
        changeId,
        message,
        specIds: specIds ?? contracts.apis.filter(mayHide).map(({ spec }) => spec.id),
      };
    });
  const merged = new Map<string, Gap>();
  for (const gap of gaps) {
    // One cause is enough for a use of a changed name.
    const cause = gap.changeId === undefined ? gap.message : [gap.column, gap.changeId, gap.specIds];
    const key = JSON.stringify([gap.file, gap.line, cause]);
    const first = merged.get(key) ?? gap;
    merged.set(key, { ...first, specIds: [...new Set([...first.specIds, ...gap.specIds])] });
  }
  return [...merged.values()].sort((a, b) =>
    a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : (a.file ?? '') < (b.file ?? '') ? -1 : 1,
  );
}

/** A changed object that is handed to a missing file may be read there. */
function handedToMissingFile({ contracts }: Program, call: OutsideCall, places: Places): Doubt[] {
  const { callee, given, at, calleeSpan, facts } = call;
  const { step } = callee.root;
  if (step.kind !== 'import' || !/^(?:[.~#$]|@\/|$)/.test(step.specifier) || contracts.isSdk(callee)) return [];
  const label = places.label(at, calleeSpan);
  // A database client that is generated, and so is missing, reads no fields.
  if (sinkKindOf(label)) return [];
  // A member that may be an object or its id is nearly always the id.
  const isWhole = (trail: Trail) =>
    (trail.step.kind === 'cast' ? trail.parent : trail)?.step.kind !== 'member' || contracts.isPayload(trail);
  const wholes = held('trail', valuesOf(given)).filter(isWhole);
  return contracts.apis.flatMap((api): Doubt[] => {
    const shapes = wholes.flatMap((trail) => ofKind('typed', api.shapes.of(trail, facts)));
    const changed = shapes.find((shape) => api.changes.at(shape).some(isReceived));
    const message = `${changed?.owner} is handed to \`${label}\`, whose file is not in the repository.`;
    return changed ? [{ kind: 'escaped', at, message, specIds: [api.spec.id] }] : [];
  });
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
