import { LIMITS, TOO_DEEP } from './limits.ts';
import { type DocumentObject, isExtension, NAME_MAPS } from './node.ts';

/** What one pass over a file learns. */
export interface FileSurvey {
  /** The `$ref`s of the contract. Those in examples, descriptions and extensions are left out. */
  references: Set<string>;
  /** The keys that lead to each `$id` and `#anchor`. */
  anchors: Map<string, string[]>;
  /** How many keys its objects have in all. */
  keys: number;
}

const PROSE = new Set(['example', 'examples', 'description', 'summary', 'externalDocs', 'tags', 'info', 'links']);

/** Whether a keyword's value only documents the API. */
export function isProse(key: string): boolean {
  return PROSE.has(key);
}

/** Throws where the file is past a limit, so that later walks can recurse freely. `length` is that of its text. */
export function surveyFile(root: DocumentObject, length: number): FileSurvey {
  const found: FileSurvey = { references: new Set(), anchors: new Map(), keys: 0 };
  const path: string[] = [];
  // Without aliases, every object takes at least two characters.
  let allowance = length / 2 + LIMITS.aliased;

  function visit(object: DocumentObject, counts: boolean, isNameMap: boolean): void {
    if (path.length > LIMITS.nesting) throw new Error(TOO_DEEP);
    if (--allowance < 0) throw new Error(`its YAML aliases expand past the limit of ${LIMITS.aliased} values`);
    if (Array.isArray(object)) {
      for (let index = 0; index < object.length; index++) {
        const item = object[index];
        if (typeof item !== 'object' || item === null) continue;
        path.push(String(index));
        visit(item, counts, false);
        path.pop();
      }
      return;
    }
    for (const key in object) {
      found.keys++;
      const value = object[key];
      if (typeof value === 'string') {
        if (counts && key.charCodeAt(0) === 36) note(key, value);
      } else if (typeof value === 'object' && value !== null) {
        path.push(key);
        visit(value as DocumentObject, counts && (isNameMap || isContract(key)), !isNameMap && NAME_MAPS.has(key));
        path.pop();
      }
    }
  }

  function note(key: string, value: string): void {
    if (key === '$ref') found.references.add(value);
    else if (key === '$id') found.anchors.set(value, [...path]);
    else if (key === '$anchor' || key === '$dynamicAnchor') found.anchors.set(`#${value}`, [...path]);
  }

  // A part is often a plain collection of named schemas, one of which may well be called `tags`.
  visit(
    root,
    true,
    !['openapi', 'swagger', 'responses', 'content', 'schema', 'properties', 'type'].some((key) => key in root),
  );
  return found;
}

function isContract(key: string): boolean {
  return !isProse(key) && (!isExtension(key) || key === 'x-webhooks');
}
