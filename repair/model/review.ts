import { z } from 'zod';
import type { Model } from '../../net/model/model.ts';
import { oneLine } from '../../text/markdown.ts';
import type { Reviewer, ReviewRequest } from '../hooks.ts';
import { changePackets, runPacket } from './packet.ts';

const MOST_RUNS = 4;

const TASK =
  "A patch adapts an application to a change in a provider's API, and has passed mechanical checks in a sandbox. Review " +
  'it on that evidence. "approve": a maintainer should see it. "revise": it has a fault that another patch could avoid; ' +
  'name it. "snooze": it is too early to act. "decline": no patch should be offered.';

/** Each piece under the name by which a review cites it. */
function evidenceOf({ repair, runs }: ReviewRequest): Record<string, object> {
  const named = <Item>(kind: string, items: Item[]) => items.map((item, index) => [`${kind} ${index + 1}`, item]);
  return Object.fromEntries([
    ...named('check', repair.checks),
    ...named('run', runs.slice(0, MOST_RUNS).map(runPacket)),
    ...named('run with many items', repair.manyItems.slice(0, MOST_RUNS).map(runPacket)),
    ...named('command', repair.commands),
  ]);
}

/** A review counts only if it cites evidence that exists. It can hold a patch back, and never make one pass. */
export function modelReviewer(model: Model): Reviewer {
  return async (request) => {
    const { spec, repair } = request;
    const evidence = evidenceOf(request);
    const answer = z.strictObject({
      reason: z.string().min(1).max(600).transform(oneLine),
      evidence: z
        .array(z.enum(Object.keys(evidence)))
        .min(1)
        .max(8)
        .describe('What the decision rests on.'),
      decision: z.enum(['approve', 'revise', 'snooze', 'decline']),
    });
    const changes = spec.changes.filter(({ id }) => repair.sites.some(({ changeId }) => changeId === id));
    const { patch, assumptions, mergeOnlyWithUpgrade } = repair;
    const data = { changes: changePackets(changes), patch, assumptions, mergeOnlyWithUpgrade, evidence };
    const review = await model.ask({ task: TASK, data, answer, maxOutputTokens: 2000 });
    if (!review) throw new Error('the model gave no usable answer.');
    return review;
  };
}
