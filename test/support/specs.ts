import { draftSpec } from '../../specs/draft.ts';

/** A removed response field, unless `overrides` says otherwise. */
export function change(name = 'balance', overrides = {}) {
  return {
    rule: 'response-property-removed',
    severity: 'breaking',
    action: 'removed',
    target: { kind: 'property', owners: ['Account'], name },
    summary: `\`Account.${name}\` was removed.`,
    evidence: [],
    ...overrides,
  };
}

/** A draft of one step of a package. */
export function draft({ provider = 'acme', kind = 'npm', name = 'acme', from = '1.0.0', to = '2.0.0', ...step } = {}) {
  const isPackage = kind === 'npm' || kind === 'pypi';
  const appliesTo = isPackage ? { packages: [{ ecosystem: kind, name, from, to }] } : undefined;
  return draftSpec(
    { provider, kind, location: name },
    { name, from, to, appliesTo, artifacts: [], changes: [change()], ...step },
  );
}
