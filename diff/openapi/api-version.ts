// Whether a change of `info.version` is a step between versions that callers can pin, or only the document's own.
import type { AppliesTo } from '../../schema/changespec.ts';
import { dateIn } from './model/lifecycle.ts';

/** The old and the new `info.version`. */
export type DocumentVersions = [from: string | undefined, to: string | undefined];

/** Where nothing is known of the provider, only a date names a version. */
export function datedStep([from, to]: DocumentVersions): AppliesTo['apiVersion'] {
  const [fromDate, toDate] = [dateIn(from), dateIn(to)];
  const isDated = fromDate && toDate && fromDate !== toDate && !/[T ]\d\d:/.test(to ?? '');
  return isDated && to ? { from, to } : undefined;
}

/** Judges the step again by the `form` of the provider's versions, such as `#.#`, where the catalog has one. */
export function withVersionForm(
  appliesTo: AppliesTo | undefined,
  versions: DocumentVersions,
  form: string | undefined,
): AppliesTo | undefined {
  if (!form) return appliesTo;
  const [from, to] = versions.map((version) => versionOfForm(version ?? '', form));
  const apiVersion = from && to && from !== to ? { from, to } : undefined;
  return (appliesTo ?? apiVersion) && { ...appliesTo, apiVersion };
}

/** As callers write it: with a name such as `.basil`, and without the document's own revision. */
function versionOfForm(version: string, form: string): string | undefined {
  const prefix = form.startsWith('v') ? 'v' : '';
  const digits = form
    .slice(prefix.length)
    .replace(/[^#\w]/g, '\\$&')
    .replace(/#+/g, ({ length }) => `\\d{${length},}`);
  const found = new RegExp(`^v?(${digits}(?:[.-][a-z]+)?)(?!\\d|[T ]\\d\\d:)`).exec(version)?.[1];
  return found && prefix + found;
}
