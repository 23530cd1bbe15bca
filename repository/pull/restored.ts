// Being on a later version does not put a spec behind a repository: a cast still reads a field that is long gone.
// Only a later spec that brings the same thing back does.

import { exposureOf } from '../../inventory/exposure.ts';
import { compareNumbered } from '../../languages/versions.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { factKeys } from '../../specs/facts.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import type { SiteMention } from './mentions.ts';

function follows(later: ChangeSpec, spec: ChangeSpec): boolean {
  const isSameSource = later.source?.kind === spec.source?.kind && later.source?.name === spec.source?.name;
  return later.provider === spec.provider && isSameSource && compareNumbered(later.to, spec.to) > 0;
}

/** Whether what `change` took away has come back in a version that the site has already. */
export function isRestored(
  { spec, change, site }: SiteMention,
  specs: readonly ChangeSpec[],
  { inventory, config }: LocalRepository,
  today: string,
): boolean {
  if (change.action !== 'removed' && change.action !== 'moved') return false;
  const [comeback] = factKeys({ ...change, action: 'added' }, spec);
  return specs.some(
    (later) =>
      (later.status === 'verified' || spec.status === 'draft') &&
      follows(later, spec) &&
      later.changes.some(
        (other) =>
          other.target.name === change.target.name &&
          other.target.direction === change.target.direction &&
          factKeys(other, later).includes(comeback) &&
          exposureOf(later, other, site, inventory, config, today).exposure === 'now',
      ),
  );
}
