import { html } from 'hono/html';
import { promotionRuleSchema } from '../../../schema/resources/review.ts';
import { describeRule } from '../../../specs/promotion-rule.ts';
import { plural } from '../../../text/words.ts';
import { refuseMisspelled } from '../../known-providers.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, listField, type Visit, type WebPage } from '../page.ts';
import { parseForm } from '../parse-form.ts';
import { heading } from '../parts/blocks.ts';
import { button, formFor } from '../parts/forms.ts';
import { legible } from '../parts/text.ts';

const TITLE = 'Promotion rule';
const ABOUT =
  'It promotes the specs that come from comparing two SDK releases or two OpenAPI documents. Release notes, ' +
  "a model's output, and whatever a person has edited, imported or decided always wait for a person.";
const LIMITS = [
  ['breaking', 'Any, breaking ones too'],
  ['risky', 'Only those with no breaking change'],
  ['info', 'Only those with no breaking or risky change'],
] as const;

export function promotionRulePages(parts: AppParts): WebPage[] {
  const { promotionRule } = parts.store;

  async function render(visit: Visit) {
    const { rule } = await promotionRule.get();
    const form = formFor(visit, 'set');
    const fields = [
      form.text('Providers', 'providers', { value: rule?.providers.join(', '), hint: 'Leave it empty for all' }),
      form.select('Specs', 'maxSeverity', LIMITS, {
        value: rule?.maxSeverity,
        hint: 'Those that wait now are promoted too',
      }),
    ];
    const body = [
      heading(TITLE, ABOUT, visit.isAdmin && rule && button(visit, 'remove', 'Turn off')),
      html`<p class="card padded">${legible(describeRule(rule))}</p>`,
      visit.isAdmin && form.panel(rule ? 'Change the rule' : 'Set a rule', 'Set the rule', fields, !rule),
    ];
    return { title: TITLE, body };
  }

  const adminActions: Record<string, FormAction> = {
    async set(form, _, act) {
      const wanted = { providers: listField(form, 'providers'), maxSeverity: form.get('maxSeverity') };
      await refuseMisspelled(parts, wanted.providers);
      const { promoted = 0 } = await promotionRule.set(parseForm(promotionRuleSchema, wanted), act);
      return { message: `The rule is set, and promoted ${plural(promoted, 'waiting draft')}.` };
    },
    async remove(_form, _, act) {
      await promotionRule.set(null, act);
      return { message: 'The rule is off. What it promoted stays in force.' };
    },
  };

  return [{ path: '/promotion-rule', under: '/', render, adminActions }];
}
