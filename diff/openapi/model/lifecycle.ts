import { type DocumentNode, type DocumentObject, isDocumentObject, isExtension } from '../read/node.ts';

export interface DeclaredLifecycle {
  deprecated: boolean;
  /** YYYY-MM-DD. */
  sunsetOn: string | undefined;
  stability: string | undefined;
}

const SUNSET_KEY = /sunset|removal|retire|end[-_]?of[-_]?life|shutdown/i;

/** Least stable first. */
export const STABILITY_LEVELS = ['draft', 'alpha', 'beta', 'stable'];

/** What the objects that describe an operation, a parameter or a property say about its future. */
export function lifecycleOf(nodes: DocumentNode[]): DeclaredLifecycle {
  const lifecycle: DeclaredLifecycle = { deprecated: false, sunsetOn: undefined, stability: undefined };
  for (const { value } of nodes) {
    lifecycle.deprecated ||= value.deprecated === true || value['x-deprecated'] === true;
    lifecycle.stability ??= STABILITY_LEVELS.find((level) => level === value['x-stability-level']);
    for (const key in value) {
      if (!isExtension(key)) continue;
      const extension = value[key];
      // The date has no standard field. Providers use an extension of its own, or a field of their general one.
      lifecycle.sunsetOn ??= sunsetIn(
        isDocumentObject(extension) && !SUNSET_KEY.test(key) ? extension : { [key]: extension },
      );
    }
  }
  return lifecycle;
}

function sunsetIn(fields: DocumentObject): string | undefined {
  for (const [key, value] of Object.entries(fields)) {
    if (!SUNSET_KEY.test(key)) continue;
    const date = isDocumentObject(value) ? Object.values(value).map(dateIn).find(Boolean) : dateIn(value);
    if (date) return date;
  }
  return undefined;
}

/** The real date that a text starts with. */
export function dateIn(text: unknown): string | undefined {
  const date = typeof text === 'string' ? /^\d{4}-\d\d-\d\d/.exec(text)?.[0] : undefined;
  return date && new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}
