// Loads the built command once, and runs it for each request with that request's folder and environment.
import { readdirSync } from 'node:fs';
import { takeCoverage } from 'node:v8';
import { Launcher } from '../../cli/launcher.ts';

const [dist, endMark] = process.argv.slice(2);
const measuresCoverage = Boolean(process.env.NODE_V8_COVERAGE);
const runFile = readdirSync(dist).find((name) => /^run-\w{8}\.js$/.test(name));
const { run } = new Launcher(dist, 'check').require(`./${runFile}`);

/** Tells the test that all output has been written, and with what code the command would have exited. */
function finish() {
  if (measuresCoverage) takeCoverage();
  const line = `${endMark}${process.exitCode ?? 0}\n`;
  process.exitCode = undefined;
  process.removeAllListeners('uncaughtException');
  process.chdir(dist);
  process.channel.ref();
  process.stdout.write(line);
  process.stderr.write(line);
}

process.on('message', ({ args, cwd, env }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  // A command ends as it does in a process of its own: when nothing is left to wait for.
  process.channel.unref();
  process.once('beforeExit', finish);
  void run(args);
});
process.on('disconnect', () => process.exit());
