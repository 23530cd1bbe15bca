import { promotionRuleSchema, ruleInForceSchema } from '../../schema/resources/review.ts';
import { ADMINS, REVIEWERS } from '../auth.ts';
import { refuseMisspelled } from '../known-providers.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

export function promotionRuleRoutes(parts: AppParts): Route[] {
  const { promotionRule } = parts.store;
  const common = { path: '/v1/promotion-rule', response: ruleInForceSchema };
  return [
    route({
      ...common,
      method: 'GET',
      summary: 'Show the rule that promotes mechanical specs',
      scopes: REVIEWERS,
      handle: () => promotionRule.get(),
    }),
    route({
      ...common,
      method: 'PUT',
      summary: 'Set the rule. It also promotes the mechanical drafts that wait already',
      scopes: ADMINS,
      body: promotionRuleSchema,
      async handle({ body, act }) {
        await refuseMisspelled(parts, body.providers);
        return promotionRule.set(body, act);
      },
    }),
    route({
      ...common,
      method: 'DELETE',
      summary: 'Turn the rule off. What it promoted stays in force',
      scopes: ADMINS,
      handle: ({ act }) => promotionRule.set(null, act),
    }),
  ];
}
