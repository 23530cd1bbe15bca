// The process that runs an application's JavaScript, inside the sandbox. It speaks languages/protocol.ts.
import { syncBuiltinESMExports } from 'node:module';
import type { Run, Setup } from '../../protocol.ts';
import { receive, send } from './channel.ts';
import { replaceEnvironment } from './environment.ts';
import { replaceParsing } from './exchange.ts';
import { execute } from './execute.ts';
import { replaceNetwork } from './network.ts';
import { swallow } from './record.ts';
import { replaceTime } from './time.ts';
import { beginTrace } from './trace.ts';

async function serve(): Promise<void> {
  const setup = receive<Setup>();
  let run = receive<Run>();
  if (!setup || !run) return;
  // What is replaced answers from the current run, and Node itself may ask at any time.
  beginTrace(run);
  replaceNetwork();
  replaceParsing();
  replaceTime();
  replaceEnvironment();
  syncBuiltinESMExports();
  process.on('uncaughtException', swallow).on('unhandledRejection', swallow);
  for (; run; run = receive<Run>()) send({ result: await execute(setup, run) });
}

void serve().then(() => process.exit());
