// Makes one body of the provider's, on both sides of the change.

import type { Json } from '../../languages/protocol.ts';
import type { Change } from '../../schema/changespec.ts';
import type { ReportRun } from '../../schema/report.ts';
import type { TypeRef } from '../../schema/type-graph.ts';
import type { Contract } from './contract.ts';
import { evolve } from './evolve.ts';
import { Generator, type PayloadShape } from './generate.ts';
import { type PayloadPair, pairOf } from './pair.ts';
import { inSnakeCase, withRenamed, withShortcuts } from './wire.ts';

/** How every body of a run is made. */
export interface Recipe {
  shape: PayloadShape;
  /** The changes that are in force on the new side. */
  changes: readonly Change[];
  /** Values for members that only the new side has. */
  added?: PayloadShape['values'];
  /** The SDK's types are in camel case and the wire is not. */
  snakeCase?: boolean;
  /** The SDK unwraps each answer from `data`. */
  wrapped?: boolean;
  /** The wire has more than the types say. */
  shortcuts?: boolean;
  /** New members take the value that was lost. */
  renamed?: boolean;
}

export interface Order {
  types: { old: TypeRef; next?: TypeRef };
  /** A key of the graph's operations, or `WEBHOOK` and an event type. */
  operation?: string;
  recorded?: Json;
  /** References that the request asks to have expanded. */
  expanded?: string[];
}

export interface PayloadBody extends PayloadPair {
  /** The old side as the types describe it. */
  value: Json;
  /** By id, the changes that made a difference, with the value that each took away. */
  applied: Map<string, Json>;
  source: ReportRun['payload'];
}

function make(contract: Contract, recipe: Recipe, { types, operation, recorded, expanded = [] }: Order): PayloadBody {
  const values = { ...recipe.shape.values, ...Object.fromEntries(expanded.map((name) => [name, {}])) };
  const shape = { ...recipe.shape, values };
  const isRecorded = recorded !== undefined && shape.seed === 0 && shape.items === 1;
  const generator = new Generator(contract.old, shape);
  const made = isRecorded ? recorded : generator.value(types.old);
  const value = recipe.shortcuts ? withShortcuts(made, shape.essential) : made;
  const applied = new Map<string, Json>();
  const evolved = evolve(value, types, { ...contract, ...recipe, shape, applied }, operation);
  const [lost = null] = recipe.renamed ? applied.values() : [];
  const isHomeless = typeof lost !== 'object' && !JSON.stringify(evolved).includes(JSON.stringify(lost));
  const { old, next, both } = pairOf(value, isHomeless ? withRenamed(value, evolved, lost) : evolved, expanded);
  const sent = (body: Json) => (recipe.snakeCase ? inSnakeCase(body, shape.keys) : body);
  const source = isRecorded ? 'recording' : generator.hasUsedExample ? 'example' : 'synthetic';
  return { old: sent(old), next: sent(next), both: sent(both), value, applied, source };
}

const MOST_REMEMBERED = 200;
const remembered = new WeakMap<Contract, Map<string, PayloadBody>>();

/** Most runs of a search differ only in their stand-ins, and so need the same bodies. Nothing may alter the result. */
export function payloadBodyOf(contract: Contract, recipe: Recipe, order: Order): PayloadBody {
  const bodies = remembered.get(contract) ?? new Map<string, PayloadBody>();
  remembered.set(contract, bodies);
  const shape = { ...recipe.shape, examples: undefined, essential: [...recipe.shape.essential] };
  const key = JSON.stringify([{ ...recipe, shape, changes: recipe.changes.map(({ id }) => id) }, order]);
  const body = bodies.get(key) ?? make(contract, recipe, order);
  if (bodies.size >= MOST_REMEMBERED) bodies.clear();
  bodies.set(key, body);
  return body;
}
