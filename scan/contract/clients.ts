// HTTP clients that are set up with a base URL.
import { fromLibraries } from '../../libraries/lookup.ts';
import type { Trail } from '../values/trail.ts';
import { joinAll, only, textsOf, valuesOf } from '../values/values.ts';

export const BASE_OPTIONS = ['baseUrl', 'base_url', ...fromLibraries(({ http }) => http?.baseOptions).flat()];

/** Whether the trail is a client that was set up with a provider's URL. */
export function isClientOf(trail: Trail, serves: (url: string) => boolean): boolean {
  if (trail.step.kind !== 'call' || trail.root.step.kind === 'parameter') return false;
  const options = only('struct', joinAll(valuesOf(trail.step.given)));
  return options.some(({ fields }) => BASE_OPTIONS.some((name) => textsOf(fields.get(name)?.value).some(serves)));
}
