// Processes that run the built command again and again. Loading it, and running its code for the first time, is most
// of what a small command costs.
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../platform/package-path.ts';

const { TEST_RUN_FOLDER, COMMAND_COVERAGE } = process.env;
const END_MARK = randomUUID();
const END = new RegExp(`${END_MARK}(\\d+)\\n$`);

/** Node, the command or one of its packages reads these only once in a process. */
const READ_AT_START = /^(NODE_.*|XDG_.*|HOME|PATH|TZ|LANG|LC_.*)$/;

const idle = [];

function startProcess() {
  // The home folder is known at the start, so it keeps its path and is emptied for each command.
  const HOME = mkdtempSync(path.join(TEST_RUN_FOLDER, 'home-'));
  const child = fork(path.join(TEST_RUN_FOLDER, 'warm-process.cjs'), [packagePath('dist'), END_MARK], {
    env: { PATH: process.env.PATH, HOME, NODE_V8_COVERAGE: COMMAND_COVERAGE },
    execArgv: [],
    silent: true,
  });
  child.stdout.setEncoding('utf8');
  child.stderr.setEncoding('utf8');
  return { child, HOME, closed: once(child, 'close') };
}

/** What one command wrote to a stream. There is no `code` if the process ended with it. */
function outputOf(stream) {
  return new Promise((resolve) => {
    let text = '';
    const finish = (output) => {
      stream.off('data', read).off('end', end);
      resolve(output);
    };
    const end = () => finish({ text });
    const read = (chunk) => {
      text += chunk;
      const [mark, code] = END.exec(text.slice(-100)) ?? [];
      if (mark) finish({ text: text.slice(0, -mark.length), code: Number(code) });
    };
    stream.on('data', read).on('end', end);
  });
}

export const suitsWarmProcess = (env) => !Object.keys(env).some((name) => READ_AT_START.test(name));

/** Gives `{ code, stdout, stderr }`. The command has an empty home folder, whatever `env` says. */
export async function runInWarmProcess(args, { env, cwd = '.' }) {
  const warm = idle.pop() ?? startProcess();
  const { child, HOME } = warm;
  rmSync(HOME, { recursive: true });
  mkdirSync(HOME);
  let isRunning = true;
  onTestFinished(() => void (isRunning && child.kill('SIGKILL')));

  child.send({ args, cwd: path.resolve(cwd), env: { ...env, HOME } });
  const [stdout, stderr] = await Promise.all([outputOf(child.stdout), outputOf(child.stderr)]);
  isRunning = false;
  if (stdout.code !== undefined) idle.push(warm);
  const [status, signal] = stdout.code === undefined ? await warm.closed : [stdout.code];
  return { code: status ?? signal, stdout: stdout.text, stderr: stderr.text };
}
