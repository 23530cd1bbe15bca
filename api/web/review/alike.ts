// Changes that differ in one respect only: one member in many types, or many values of one member.
import { html } from 'hono/html';
import { groupsOf } from '../../../platform/groups.ts';
import { plural, truncate } from '../../../text/words.ts';
import type { HtmlContent } from '../page.ts';
import { legible } from '../parts/text.ts';
import type { ShownFact } from './facts.ts';

const SMALLEST_GROUP = 3;
const LONGEST_LIST = 140;

/** What touches a repository, is disputed or is the provider's own sentence always stands alone. */
function likenessOf({ name, severity, unmentioned, findings, disagreement, lead }: ShownFact): string {
  const { rule, target, before, after, replacement, sunsetOn } = lead.change;
  if (findings.length > 0 || disagreement || lead.fromNotes || !target.name) return name;
  const shared = target.kind === 'value' ? [target.owners, target.member] : [target.name, before, after];
  return JSON.stringify([rule, severity, unmentioned, replacement, sunsetOn, ...shared]);
}

function differenceOf({ lead }: ShownFact): string {
  const { kind, name = '', owners, within = [], method, path, module } = lead.change.target;
  if (kind === 'value') return name;
  return [owners?.[0] ?? module ?? [method, path].join(' '), ...within].join('.');
}

function groupsIn(facts: readonly ShownFact[]): [ShownFact, ...ShownFact[]][] {
  const groups = groupsOf(facts, likenessOf);
  return facts.flatMap((fact) => {
    const group = groups.get(likenessOf(fact));
    if (!group || group.length < SMALLEST_GROUP) return [[fact]];
    return group[0] === fact ? [group] : [];
  });
}

/** Each group moves up to its first fact, so that pages do not scatter it. */
export const gatherAlike = (facts: readonly ShownFact[]) => groupsIn(facts).flat();

/** The items of a list in which each group shows its first fact, and folds the others. */
export function foldAlike(facts: readonly ShownFact[], view: (fact: ShownFact) => HtmlContent): HtmlContent {
  return groupsIn(facts).map(([first, ...others]) => {
    if (others.length === 0) return view(first);
    const differences = legible(truncate(others.map(differenceOf).join(', '), LONGEST_LIST));
    return html`${view(first)}<li class="alike" data-item tabindex="-1"><details>
      <summary class="others" data-item-key="o">${plural(others.length, 'more change')} like this <span class="muted">${differences}</span></summary>
      <ul>${others.map(view)}</ul></details></li>`;
  });
}
