// Most of a document is the same in the next revision. One plain pass proves that, so rules run only on the rest.
import type { OpenApiDocument } from '../read/document.ts';
import { type DocumentNode, type DocumentObject, NAME_MAPS } from '../read/node.ts';
import { isProse } from '../read/survey.ts';

/** The targets of one `$ref` in the two documents. */
interface Link {
  old: DocumentNode;
  next: DocumentNode;
  changed: boolean;
  dependents: Link[];
}

/** Whether two nodes, and all that they refer to, are written alike but for prose. False proves nothing. */
export type Unchanged = (old: DocumentNode | undefined, next: DocumentNode | undefined) => boolean;

export function unchangedBetween(oldDocument: OpenApiDocument, nextDocument: OpenApiDocument): Unchanged {
  const links = new Map<DocumentObject, Link>();

  /** The links that two alike nodes hold, or undefined if they differ. Links seen for the first time join `fresh`. */
  function linksOf(old: DocumentNode, next: DocumentNode, fresh: Link[]): Link[] | undefined {
    const references: string[] = [];
    if (!alike(old.value, next.value, false, references)) return undefined;
    const found: Link[] = [];
    for (const reference of references) {
      const oldTarget = oldDocument.follow(old, reference);
      const nextTarget = nextDocument.follow(next, reference);
      if (!oldTarget || !nextTarget) return undefined;
      let link = links.get(oldTarget.value);
      if (!link) {
        link = { old: oldTarget, next: nextTarget, changed: false, dependents: [] };
        links.set(oldTarget.value, link);
        fresh.push(link);
      }
      if (link.next.value !== nextTarget.value) return undefined;
      found.push(link);
    }
    return found;
  }

  /** Explores from new links, then spreads each difference back to whatever refers to it. */
  function settle(fresh: Link[]): void {
    const changed: Link[] = [];
    for (const link of fresh) {
      const held = linksOf(link.old, link.next, fresh);
      if (!held || held.some((other) => other.changed)) changed.push(link);
      else for (const other of held) other.dependents.push(link);
    }
    for (const link of changed) {
      if (link.changed) continue;
      link.changed = true;
      for (const dependent of link.dependents) changed.push(dependent);
    }
  }

  return (old, next) => {
    if (!old || !next) return old === next;
    const fresh: Link[] = [];
    const held = linksOf(old, next, fresh);
    settle(fresh);
    return held?.every((link) => !link.changed) ?? false;
  };
}

function alike(old: unknown, next: unknown, isNameMap: boolean, references: string[]): boolean {
  if (typeof old !== 'object' || typeof next !== 'object' || old === null || next === null) return old === next;
  if (Array.isArray(old) || Array.isArray(next)) {
    if (!Array.isArray(old) || !Array.isArray(next) || old.length !== next.length) return false;
    for (let index = 0; index < old.length; index++) {
      if (!alike(old[index], next[index], false, references)) return false;
    }
    return true;
  }
  return objectsAlike(old as DocumentObject, next as DocumentObject, isNameMap, references);
}

function objectsAlike(old: DocumentObject, next: DocumentObject, isNameMap: boolean, references: string[]): boolean {
  let balance = 0;
  for (const key in old) {
    if (!isNameMap && isProse(key)) continue;
    balance++;
    const value = old[key];
    if (typeof value !== 'object') {
      if (value !== next[key]) return false;
      if (key === '$ref' && typeof value === 'string') references.push(value);
    } else if (!Object.hasOwn(next, key) || !alike(value, next[key], !isNameMap && NAME_MAPS.has(key), references)) {
      return false;
    }
  }
  for (const key in next) if (isNameMap || !isProse(key)) balance--;
  // The subtypes of such a schema refer to it, not it to them, so they cannot be vouched for from here.
  const hasHiddenSubtypes = !isNameMap && old.discriminator !== undefined && !old.oneOf && !old.anyOf;
  return balance === 0 && !hasHiddenSubtypes;
}
