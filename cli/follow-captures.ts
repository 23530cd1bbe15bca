import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { ServiceClient } from '../net/service-client.ts';
import { commandName } from '../platform/command-name.ts';
import type { Source } from '../schema/resources/sources.ts';
import { oneLine } from '../text/markdown.ts';
import { EXIT } from './exit-codes.ts';
import { note, print } from './output.ts';
import { renderSources, sourceName } from './render/sources.ts';

const LONGEST_PAUSE_MS = 1000;

function stepAfter(captured: Source[]): string {
  const [first] = captured;
  return first && captured.every(({ lastError }) => lastError)
    ? `The server will try again. See its attempts: ${commandName()} sources show ${first.id}`
    : `See what awaits review: ${commandName()} specs`;
}

/** Prints the sources. With `wait`, first shows their progress until their captures end, and fails if one did. */
export async function showCaptures(
  command: Command,
  server: ServiceClient,
  ids: string[],
  wait: boolean,
): Promise<void> {
  const wanted = new Set(ids);
  const told = new Map<string, string>();
  const look = async () =>
    (await server.get<{ items: Source[] }>('/v1/sources')).items.filter(({ id }) => wanted.has(id));
  let sources = await look();
  for (
    let pause = 50;
    wait && sources.some(({ capturing }) => capturing);
    pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)
  ) {
    for (const source of sources) {
      if (!source.activity || told.get(source.id) === source.activity) continue;
      told.set(source.id, source.activity);
      note(`${sourceName(source)}: ${oneLine(source.activity)}`);
    }
    await sleep(pause);
    sources = await look();
  }
  const next = wait ? stepAfter(sources) : `The server goes on by itself. Follow it: ${commandName()} sources`;
  print(command, { items: sources }, ({ items }) => `${renderSources(items)}\n\n${next}`);
  if (wait && sources.some(({ lastError }) => lastError)) process.exitCode = EXIT.unable;
}
