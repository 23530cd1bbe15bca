import { DrizzleQueryError } from 'drizzle-orm';
import { type Logger, pino } from 'pino';
import { HeadwaterError } from '../platform/errors.ts';
import { inertInLog, inertJsonInLog } from '../text/ci-log.ts';
import { plain } from '../text/markdown.ts';
import { paint } from '../text/terminal.ts';

const LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

/** A failed query's own message lists its values, which may be secrets. Its cause says what went wrong. */
function describeError(error: unknown): string {
  const shown = error instanceof DrizzleQueryError ? error.cause : error;
  return shown instanceof Error ? (shown.stack ?? shown.message) : String(shown);
}

function writeForPerson(line: string): void {
  const { time, level, msg, error } = JSON.parse(line);
  const text = inertInLog(plain([msg, error].filter(Boolean).join('\n')));
  const styled = level === 'info' ? text : paint(level === 'error' ? 'red' : 'yellow', text);
  process.stdout.write(`${paint('dim', new Date(time).toTimeString().slice(0, 8))} ${styled}\n`);
}

/** One JSON object a line on standard output; at a terminal, one sentence a line. */
export function createLog(json: boolean): Logger {
  const level = process.env.HEADWATER_LOG_LEVEL || 'info';
  if (!LEVELS.includes(level))
    throw new HeadwaterError('input', `HEADWATER_LOG_LEVEL must be one of ${LEVELS.join(', ')}.`);
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { error: describeError },
    },
    { write: process.stdout.isTTY && !json ? writeForPerson : (line) => process.stdout.write(inertJsonInLog(line)) },
  );
}
