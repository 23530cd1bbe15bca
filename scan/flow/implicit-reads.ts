// Ways in which code depends on a field with no expression that reads it, and so with no site to run.
import { joinAll, type Location, layersOf, only, textsOf, type Value } from '../values/values.ts';
import type { Frame } from './frame.ts';
import { fieldValuesOf } from './members.ts';

/** `'total' in order`. Where the file names the field again, the test guards a read, which is judged in its place. */
export function doubtPresenceTest(frame: Frame, object: Value, names: Value): void {
  const { contracts, repository } = frame.program;
  for (const { value, at } of only('constant', names)) {
    const name = String(value);
    if (!contracts.isNamed(name) || repository.text(at.file).split(name).length > 2) continue;
    doubtField(frame, object, name, at, 'The code tests whether a changed object has');
  }
}

/** `key === 'total'`, in a loop over the keys of one of the function's own objects. */
export function doubtKeyComparison(frame: Frame, key: Value, names: Value): void {
  const isNamed = textsOf(names).some((name) => frame.program.contracts.isNamed(name));
  if (!isNamed || only('trail', key).some(({ name }) => name !== undefined)) return;
  const { variables } = frame.scope.home ?? frame.scope;
  const inReach = [variables, frame.scope.variables, frame.scope.parent?.variables ?? variables];
  doubtPresenceTest(frame, only('trail', joinAll(inReach.map(fieldValuesOf))), names);
}

/** `save(**order)`, where `save` has a parameter of that name. */
export function doubtSpreadParameter(frame: Frame, keywords: Value, name: string, at: Location): void {
  doubtField(frame, keywords, name, at, 'A changed object is spread into the parameter');
}

function doubtField(
  { program, activation, facts }: Frame,
  object: Value,
  name: string,
  at: Location,
  cause: string,
): void {
  if (!program.contracts.isNamed(name)) return;
  const layers = only('struct', object).flatMap(layersOf);
  if (layers.some(({ fields }) => fields.has(name))) return;
  const site = { at, expression: at.span, whole: at.span, style: 'get' as const, throws: true, facts };
  for (const holder of only('trail', [...object, ...layers.flatMap(({ spreads }) => spreads)])) {
    for (const { api, change } of program.contracts.read(holder, name, site).findings) {
      const message = `${cause} \`${name}\`.`;
      activation.doubts.push({ kind: 'untraced', at, message, specIds: [api.spec.id], changeId: change.id });
    }
  }
}
