import { z } from 'zod';
import type { Model } from '../../net/model/model.ts';
import { REMOVED } from '../../net/model/secrets.ts';
import { oneLine } from '../../text/markdown.ts';
import type { FileText, ProposalRequest, Propose } from '../hooks.ts';
import { changePackets, excerpts, runPacket } from './packet.ts';

const LINES_AROUND = 80;
const MOST_RUNS = 3;

const TASK =
  "An API's provider changed it, and the runs show that the application breaks at the listed sites. Write the smallest " +
  'patch that makes it behave after the change exactly as it did before, in the style of the file. If it can also keep ' +
  'working before the change, it should. Do not hard-code a value from a run, swallow an error, remove an effect, or ' +
  'change a version or an existing test, or bring in a package, host or environment variable. You may add new test files.';

const editSchema = z.strictObject({
  file: z.string(),
  find: z.string().min(1).max(8000).describe('Text that stands exactly once in the file.'),
  replace: z.string().max(8000),
});

/** The edited files, or what is wrong with an edit. */
function applyEdits(edits: z.infer<typeof editSchema>[], { source, editable }: ProposalRequest): FileText[] | string {
  const texts = new Map<string, string>();
  for (const [index, { file, find, replace }] of edits.entries()) {
    if (!editable.includes(file)) return `edit ${index} is not in an editable file`;
    if ((find + replace).includes(REMOVED)) return `edit ${index} covers a removed secret; edit around it`;
    const parts = (texts.get(file) ?? source.read(file)?.replaceAll('\r\n', '\n') ?? '').split(find);
    if (parts.length !== 2) return `the text to find in edit ${index} stands ${parts.length - 1} times in its file`;
    texts.set(file, parts.join(replace));
  }
  return [...texts].map(([file, text]) => ({ file, text }));
}

function proposalSchema(request: ProposalRequest) {
  return z
    .strictObject({
      title: z.string().min(1).max(72).describe('An imperative line, as for a commit.'),
      edits: z.array(editSchema).max(40).describe('Empty when you have no patch.'),
      tests: z
        .array(z.strictObject({ file: z.string().max(200), text: z.string().max(8000) }))
        .max(2)
        .optional(),
      assumptions: z.array(z.string().max(300)).max(5).optional(),
    })
    .transform(({ edits, title, ...rest }, context) => {
      const files = applyEdits(edits, request);
      if (typeof files !== 'string') return { ...rest, title: oneLine(title), files };
      context.addIssue({ code: 'custom', message: files });
      return z.NEVER;
    });
}

/** Asks for a patch as edits, which are bounded and leave the rest of a file as it is. */
export function modelProposer(model: Model): Propose {
  return async (request) => {
    const { spec, sites, source, editable, runs, rejected } = request;
    const imports = editable.map((file) => ({ file, line: 1 }));
    const data = {
      upgrade: { provider: spec.provider, from: spec.from, to: spec.to, packages: spec.appliesTo?.packages },
      changes: changePackets(sites.map(({ change }) => change)),
      sites: sites.map(({ file, line }) => `${file}:${line}`),
      editable,
      code: excerpts(model, source, [...imports, ...sites.filter(({ file }) => editable.includes(file))], LINES_AROUND),
      runs: runs.slice(0, MOST_RUNS).map(runPacket),
      earlierPatches: rejected.map(({ proposal, reason }) => ({ title: proposal.title, rejectedBecause: reason })),
    };
    const proposal = await model.ask({ task: TASK, data, answer: proposalSchema(request), maxOutputTokens: 8000 });
    return proposal?.files.length ? proposal : undefined;
  };
}
