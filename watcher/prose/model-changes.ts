// Changes that a model reads out of prose. Each must quote the artifact, and name only what the artifact names.
import { z } from 'zod';
import type { Model } from '../../net/model/model.ts';
import { changeSchema, replacementSchema, severitySchema } from '../../schema/changespec.ts';
import type { FoundChange } from '../../specs/draft.ts';
import { oneLine } from '../../text/markdown.ts';
import { findQuote, type Passage, passageText } from './passages.ts';

const TASK =
  "The passage is from an API provider's release notes or migration guide. List each change in it that could break a " +
  'program that uses the API or its SDK: one entry for each field, parameter, operation, export, method or value. List ' +
  'nothing that the passage does not say. An empty list is a good answer.';

const { action, target, layer, sunsetOn } = changeSchema.shape;

const claimSchema = z.strictObject({
  quote: z
    .string()
    .trim()
    .min(12)
    .max(1000)
    .describe('The words that say so, copied exactly. They include the name or path.'),
  summary: z.string().min(1).max(200).transform(oneLine),
  action,
  severity: severitySchema,
  layer,
  target: target.strict(),
  replacement: replacementSchema.optional(),
  sunsetOn,
});

type Claim = z.infer<typeof claimSchema>;

function changeOf({ quote, ...claim }: Claim, passage: Passage, sha256: string): FoundChange | string {
  const found = findQuote(passage, quote);
  if (!found) return 'its quote is not word for word in the passage';
  const subject = claim.target.name ?? claim.target.path;
  if (claim.target.kind !== 'other' && !(subject && found.text.includes(subject)))
    return "its quote does not hold its target's name or path";
  const text = passageText(passage);
  if (claim.replacement?.path.match(/[\w-]+/g)?.some((word) => !text.includes(word)))
    return 'its replacement is not in the passage';
  if (claim.sunsetOn && !text.includes(claim.sunsetOn.slice(0, 4)))
    return 'the year of its sunset is not in the passage';
  return {
    rule: `prose-${claim.action}`,
    ...claim,
    evidence: [{ sha256, pointer: `line:${found.line}`, quote: found.text }],
  };
}

/** Undefined when the model gave no answer that holds up. */
export function modelChanges(model: Model, passage: Passage, sha256: string): Promise<FoundChange[] | undefined> {
  const checked = claimSchema.transform((claim, context) => {
    const change = changeOf(claim, passage, sha256);
    if (typeof change !== 'string') return change;
    context.addIssue({ code: 'custom', message: change });
    return z.NEVER;
  });
  const answer = z.strictObject({ changes: z.array(checked).max(60) }).transform(({ changes }) => changes);
  return model.ask({ task: TASK, data: { passage: passageText(passage) }, answer, maxOutputTokens: 6000 });
}
