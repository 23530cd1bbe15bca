import type { NamedSpec } from '../../schema/findings.ts';
import { stepTitle } from '../../specs/step-title.ts';

/** Only what names a spec. */
export function namedSpec({ id, provider, source, from, to }: NamedSpec): NamedSpec {
  return { id, provider, source, from, to };
}

/** As in `acme 1.4.0 → 2.0.0 (npm)`. */
export function titleOf(spec: NamedSpec): string {
  return stepTitle(spec) + (spec.source ? ` (${spec.source.kind})` : '');
}
