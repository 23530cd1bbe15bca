// What the code does with the result of a call that is gone. Whatever replaces the call, its result has the fields that
// the code reads, so the release's classes with those fields say what can be done with it.
import type { ReleaseMembers } from '../release/members.ts';
import type { SdkObject } from '../release/values.ts';
import type { UseOutcome } from './uses.ts';

/** A common field is in hundreds of files, and the first few tell how the release's results are made. */
const MOST_MODULES = 40;

/** A TypedDict is left out, as it describes a request. */
function resultsWithField(members: ReleaseMembers, field: string): SdkObject[] {
  const { release } = members;
  const modules = /^\w+$/.test(field) ? release.search(new RegExp(`^ +${field}: `, 'm')).slice(0, MOST_MODULES) : [];
  const classes = modules.flatMap((module) =>
    [...module.outline.names].flatMap(([name, found]) => {
      const entity = found.kind === 'class' && found.names.has(field) && release.modules.attribute(module, name);
      return entity ? members.valuesOf(entity) : [];
    }),
  );
  return classes.flatMap((value): SdkObject[] =>
    value.kind === 'class' && release.lineageOf(value.type).flavour !== 'dictionary'
      ? [{ ...value, kind: 'instance' }]
      : [],
  );
}

export function itemOfLostResult(members: ReleaseMembers, key: string): UseOutcome | undefined {
  const results = resultsWithField(members, key);
  if (results.length === 0 || results.some((result) => members.ofObject(result, '__getitem__').is !== 'absent'))
    return undefined;
  const message = `In ${members.release.label}, \`${key}\` is an attribute of results that are not subscriptable.`;
  return { outcome: 'broken', message, suggestions: () => [key] };
}

/** For a dictionary's method that is called on what was read from `field`. */
export function methodOfLostResult(members: ReleaseMembers, field: string, method: string): UseOutcome | undefined {
  if (!/^(?:items|keys|values|get)$/.test(method)) return undefined;
  const values = resultsWithField(members, field).flatMap((result) => {
    const answer = members.ofObject(result, field);
    return answer.is === 'present' ? answer.values : [];
  });
  const lacksIt = values.every((value) => {
    const isModel = value.kind === 'instance' && members.release.lineageOf(value.type).flavour !== 'dictionary';
    return isModel && members.ofObject(value, method).is === 'absent';
  });
  const message = `In ${members.release.label}, \`${field}\` is not a dictionary, and has no \`${method}\`.`;
  return values.length > 0 && lacksIt ? { outcome: 'broken', message } : undefined;
}
