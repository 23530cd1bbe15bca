// The orchestrator's side of a conversation with a runner. The runner executes others' code, so nothing is trusted.

import type { Ask, Run, RunnerMessage, RunResult, Setup } from '../../languages/protocol.ts';
import type { RunRequest } from '../../sandbox/run.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Session } from '../../sandbox/supervise.ts';
import { STOPPED } from '../verdict/judge.ts';

const MOST_CHARACTERS = 32 * 1024 * 1024;
const MOST_ASKS = 50_000;

export type AskHandler = (ask: Ask) => unknown;

function cutShort(reason: string): RunResult {
  const lists = { effects: [], reached: [], swallowed: [], loaded: [], hints: [], missing: [] };
  return { outcome: { kind: 'incomplete', reason }, ...lists };
}

async function* linesOf({ stdout }: Session): AsyncGenerator<string> {
  let pending = '';
  for await (const chunk of stdout.setEncoding('utf8')) {
    const lines = chunk.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    if (pending.length > MOST_CHARACTERS) throw new RangeError('output');
    yield* lines;
  }
}

/** A runner that is started when first needed, and again after it has died. One run at a time. */
export class Runner {
  private child: { session: Session; lines: AsyncGenerator<string> } | undefined;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly request: RunRequest,
    private readonly setup: Setup,
    private readonly seconds: number,
  ) {}

  start() {
    if (this.child) return this.child;
    const session = this.sandbox.start(this.request);
    this.child = { session, lines: linesOf(session) };
    session.stdin.on('error', () => {}).write(`${JSON.stringify(this.setup)}\n`);
    return this.child;
  }

  async run(run: Run, answer: AskHandler): Promise<RunResult> {
    const { session } = this.start();
    let exceeded: string | undefined;
    const timer = setTimeout(() => {
      exceeded = 'time';
      session.kill();
    }, this.seconds * 1000);
    try {
      const result = await this.converse(run, answer);
      if (typeof result === 'object') return result;
      exceeded ??= result;
    } finally {
      clearTimeout(timer);
    }
    await this.close();
    const ended = await session.ended;
    exceeded ??= ended.exceeded;
    const lastWords = ended.stderr
      .trim()
      .split('\n')
      .findLast((line) => /error/i.test(line));
    return cutShort(
      exceeded ? `${STOPPED} ${exceeded}` : `its process ended early${lastWords ? ` (${lastWords})` : ''}`,
    );
  }

  /** Gives the result; or the limit that was passed; or nothing when the runner has gone. */
  private async converse(run: Run, answer: AskHandler): Promise<RunResult | string | undefined> {
    const { session, lines } = this.start();
    session.stdin.write(`${JSON.stringify(run)}\n`);
    for (let asks = 0; asks < MOST_ASKS; asks += 1) {
      const line = await lines.next().catch((error) => (error instanceof RangeError ? 'output' : undefined));
      if (typeof line !== 'object') return line;
      if (line.done) return undefined;
      const message = messageIn(line.value);
      if (!message) continue;
      if ('result' in message) return { ...cutShort(''), ...message.result };
      session.stdin.write(`${JSON.stringify(await answer(message))}\n`);
    }
    return 'output';
  }

  async close(): Promise<void> {
    const session = this.child?.session;
    this.child = undefined;
    session?.kill();
    await session?.ended;
  }
}

/** Code that writes straight to the descriptor gets past the runner. Such lines are not messages. */
function messageIn(line: string): RunnerMessage | undefined {
  try {
    return /^\{"(ask|result)":/.test(line) ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
