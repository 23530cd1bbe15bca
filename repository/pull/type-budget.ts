// Bounds the compiling that drafts cost, since a repository that is far behind has a draft for every major version.
import type { Inventory } from '../../inventory/inventory.ts';
import { packageKey } from '../../providers/package-names.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { ProofName } from '../../schema/report.ts';
import { versionOrder } from './coverage.ts';

const CPU_SECONDS = 15;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Where the spec's package step lies for the repository. `behind`: every copy that it has is past the step. */
function placeOf({ appliesTo }: ChangeSpec, { packages }: Pick<Inventory, 'packages'>): 'absent' | 'behind' | 'ahead' {
  const arePast = (appliesTo?.packages ?? []).flatMap(({ ecosystem, name, to }) =>
    packages
      .filter((copy) => packageKey(copy.ecosystem, copy.name) === packageKey(ecosystem, name))
      .map(({ version }) => version !== undefined && versionOrder(ecosystem)(version, to) > 0),
  );
  if (arePast.length === 0) return 'absent';
  return arePast.every(Boolean) ? 'behind' : 'ahead';
}

/**
 * Leaves out the `types` proof for steps that the repository is past, as its code is written for neither release, and
 * for all steps once the time is spent. `unproven` collects the ids of the latter, which must not count as clear.
 */
export function typeBudget(inventory: Pick<Inventory, 'packages'>, clock = cpuSeconds) {
  const unproven = new Set<string>();
  let deadline: number | undefined;
  function skipsProof(name: ProofName, spec: ChangeSpec): boolean {
    if (name !== 'types') return false;
    const place = placeOf(spec, inventory);
    if (place !== 'ahead') return place === 'behind';
    deadline ??= clock() + CPU_SECONDS;
    if (clock() > deadline) unproven.add(spec.id);
    return unproven.has(spec.id);
  }
  return { skipsProof, unproven };
}
