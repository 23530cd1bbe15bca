// What one OpenAPI document says with no earlier one beside it: which operations there are, and which have an end date.
import type { Comparison, FoundChange } from '../../specs/draft.ts';
import { ruleId, severityOfRule, wordsOfRule } from '../rules/apply.ts';
import { RULES } from '../rules/table.ts';
import { type Endpoint, operationsOf, serversOf } from './model/endpoints.ts';
import { lifecycleOf } from './model/lifecycle.ts';
import type { OpenApiDocument } from './read/document.ts';
import { pointerOf } from './read/node.ts';

const RULE = 'sunset-announced';

function sunsetOf({ method, path, node, entry }: Endpoint): FoundChange[] {
  const described = node ?? entry;
  const { sunsetOn } = lifecycleOf([described]);
  if (!sunsetOn) return [];
  return [
    {
      rule: ruleId(RULE),
      severity: severityOfRule(RULE),
      action: RULES[RULE].action,
      target: { kind: 'operation', method, path },
      summary: `\`${method} ${path}\` ${wordsOfRule(RULE, () => sunsetOn)}.`,
      layer: 'wire',
      sunsetOn,
      evidence: [{ sha256: described.file.sha256, pointer: pointerOf(described) }],
    },
  ];
}

/** `reach` lists every operation, so that a call of one that stays is not taken for a call of one that ends. */
export function sunsetsInDocument(document: OpenApiDocument): Comparison {
  const operations = operationsOf(document);
  const servers = new Set(operations.flatMap((operation) => serversOf(document, operation).urls));
  const listed = Object.fromEntries(operations.map(({ method, path }) => [`${method} ${path}`, {}]));
  return {
    changes: operations.flatMap(sunsetOf),
    appliesTo: servers.size > 0 ? { servers: [...servers] } : undefined,
    reach: { modules: {}, types: {}, operations: listed, events: {} },
  };
}
