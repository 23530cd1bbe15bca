import { z } from 'zod';
import type { Model } from '../../net/model/model.ts';
import { oneLine } from '../../text/markdown.ts';
import type { Judge } from '../../verify/run/evidence.ts';
import { changePackets, excerpts, runPacket } from './packet.ts';

const LINES_AROUND = 15;
const SITUATION =
  "An API's provider changed it. An application was run before and after the change, and behaved differently without " +
  'failing outright. Decide whether the difference breaks what the code means to do. Say "unsure" when that depends on ' +
  'something that the evidence does not show.';

/** The votes come at the question from opposite ends, and neither sees the other. */
const APPROACHES = [
  'Begin with the code: work out what it is for, and then whether it still achieves that.',
  'Begin with each difference: work out who would notice it, and then whether they would be harmed.',
];

const VERDICTS = { breaks: 'FAIL_REASONED', harmless: 'PASS_REASONED' } as const;

/** Decides an ambiguous run only when two votes agree. */
export function votingJudge(model: Model): Judge {
  return async ({ run, sites, changes, source }) => {
    const packet = runPacket(run);
    // A difference that was not shown cannot be called harmless.
    if (run.differences.some(({ mechanical }) => mechanical) || packet.differences.length < run.differences.length)
      return undefined;
    const answer = z.strictObject({
      reason: z.string().min(1).max(400).describe('One sentence.'),
      difference: z
        .int()
        .min(0)
        .max(packet.differences.length - 1)
        .describe('The index of the difference that decides it.'),
      vote: z.enum(['breaks', 'harmless', 'unsure']),
    });
    const data = { changes: changePackets(changes), code: excerpts(model, source, sites, LINES_AROUND), run: packet };
    const [first, second] = await Promise.all(
      APPROACHES.map((approach) =>
        model.ask({ task: `${SITUATION} ${approach}`, data, answer, maxOutputTokens: 2000 }),
      ),
    );
    if (!first || first.vote === 'unsure' || first.vote !== second?.vote) return undefined;
    return { verdict: VERDICTS[first.vote], reason: oneLine(`Two votes of ${model.name} agree: ${first.reason}`) };
  };
}
