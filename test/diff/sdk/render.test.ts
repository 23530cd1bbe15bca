import { expect, it } from 'vitest';
import { renderSpec } from '../../../cli/render/spec.ts';
import { renderSpecMarkdown } from '../../../cli/render/spec-markdown.ts';
import { draftSpec } from '../../../specs/draft.ts';

const evidence = [{ sha256: 'a'.repeat(64), pointer: 'index.d.ts:7', side: 'old' }];

function change(severity, name, more = {}) {
  const target = { kind: 'property', owners: ['Order'], name, direction: 'response' };
  return {
    rule: 'rule',
    severity,
    action: 'removed',
    target,
    summary: `\`Order.${name}\` was removed.`,
    evidence,
    ...more,
  };
}

function specOf(changes) {
  return draftSpec(
    { provider: 'acme', kind: 'npm', location: 'acme' },
    { name: 'acme', from: '1', to: '2', artifacts: [], changes },
  );
}

it('shows breaking changes first, folds those alike, and keeps info for --all', () => {
  const elsewhere = { target: { kind: 'property', owners: ['Cart'], name: 'tax', direction: 'response' } };
  const spec = specOf([
    change('info', 'note'),
    change('risky', 'fee'),
    change('breaking', 'tax'),
    change('breaking', 'tax', elsewhere),
  ]);
  expect(renderSpec(spec)).toBe(`acme 1 → 2

BREAKING (2)
  What you receive
    Order.tax was removed.
      Also in Cart

RISKY (1)
  What you receive
    Order.fee was removed.

4 changes: 2 breaking, 1 risky, 1 info. Add --all to see each one.`);
  expect(renderSpec(spec, { all: true })).toMatch(/Order\.note was removed\.\n.* rule: old index\.d\.ts:7/);
});

it('says how many it leaves out of a long list', () => {
  const spec = specOf(Array.from({ length: 50 }, (_, index) => change('breaking', `field${index}`)));
  expect(renderSpec(spec)).toContain('… and 30 more');
  expect(renderSpec(spec, { all: true }).match(/was removed/g)).toHaveLength(50);
});

it("shows a note's quote and sunset date", () => {
  const quoted = [{ ...evidence[0], quote: 'We are retiring v1.' }];
  const note = change('breaking', '', {
    target: { kind: 'other' },
    summary: 'v1 ends.',
    sunsetOn: '2030-01-31',
    evidence: quoted,
  });
  expect(renderSpec(specOf([note]))).toContain(
    'v1 ends.\n      Stops working on 2030-01-31\n      “We are retiring v1.”',
  );
});

it("keeps the provider's text as text", () => {
  const spec = specOf([
    change('breaking', 'a', { summary: '`a` \u001b[2Jgone\n# [x](https://example.com) <img> @team' }),
  ]);
  expect(renderSpec(spec)).toContain('    a [2Jgone # [x]');
  const [item] = renderSpecMarkdown(spec).split('\n').slice(-1);
  expect(item).toMatch(/^- `a` /);
  expect(item).not.toMatch(/[^\\][[<]|@team|https:\/\//);
});

it('says so when nothing changed', () => {
  expect(renderSpec(specOf([]))).toBe('acme 1 → 2\n\nNo changes.');
});
