// `check` with no server, on an application that uses ten providers. Their notices and registry are on loopback.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { create } from 'tar';
import type { Findings } from '../../schema/findings.ts';
import { deadEndSettings } from '../dead-end.ts';
import { type BenchOptions, type Figure, HEADWATER, times } from '../measure.ts';

const PROVIDERS = ['alder', 'birch', 'cedar', 'elder', 'hazel', 'larch', 'maple', 'rowan', 'spruce', 'willow'];
const MAJORS = [1, 2, 3];
const SIZE = { resources: 100, fields: 20, models: 60, filesForEach: 10 };
const TARGET_SECONDS = { first: 30, next: 3 };

const repeat = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** Each major takes away one field of every resource. */
function sdkOf(name: string, major: number): Record<string, string> {
  const fields = repeat(SIZE.fields - major, (index) => `  field_${index + major}: string;`);
  const resource = (index: number) => `export interface Item${index} {\n${fields}\n}
export declare class Items${index} { retrieve(id: string): Promise<Item${index}>; list(): Promise<Item${index}[]> }`;
  const members = repeat(SIZE.resources, (index) => `  items${index}: Items${index};`);
  return {
    'package.json': JSON.stringify({ name, version: `${major}.0.0`, types: 'index.d.ts' }),
    'index.d.ts': `${repeat(SIZE.resources, resource)}\nexport declare class Client {\n${members}\n}`,
    'index.js': 'exports.Client = class Client {};',
  };
}

function noticesOf(name: string): string {
  const rows = repeat(SIZE.models, (index) => `| 2024-06-01 | \`${name}-${index}-mini\` | \`${name}-99\` |`);
  return `# Deprecations\n\n## 2024-01-10: Older models\n\n| Shutdown date | Model | Replacement |\n|-|-|-|\n${rows}\n`;
}

/** The first file of each provider has a retired model, and a field that the latest release lacks. */
function fileUsing(name: string, index: number): string {
  return `import { Client } from '${name}-sdk';
const client = new Client();
export const settings = { model: '${name}-${index === 0 ? '1-mini' : 99}' };
export async function read(id: string) {
  return (await client.items${index}.retrieve(id)).field_${index === 0 ? 2 : 9};
}\n`;
}

function write(folder: string, files: Record<string, string>): string {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  return folder;
}

/** Fills `served`, and writes the application and its catalog. */
function prepare(scratch: string, origin: string, served: Map<string, string | Buffer>): void {
  for (const name of PROVIDERS) {
    const sdk = `${name}-sdk`;
    const versions = MAJORS.map((major) => {
      const [cwd, file] = [path.join(scratch, `${sdk}-${major}`), path.join(scratch, 'sdk.tgz')];
      write(path.join(cwd, 'package'), sdkOf(sdk, major));
      create({ cwd, file, gzip: true, sync: true }, ['package']);
      served.set(`/${sdk}-${major}.tgz`, readFileSync(file));
      return [`${major}.0.0`, { dist: { tarball: `${origin}/${sdk}-${major}.tgz` } }];
    });
    served.set(`/${sdk}`, JSON.stringify({ versions: Object.fromEntries(versions) }));
    served.set(`/${name}.md`, noticesOf(name));
    const sources = [{ kind: 'notes', location: `${origin}/${name}.md` }];
    const provider = { name, sources, packages: [{ ecosystem: 'npm', name: sdk }] };
    write(path.join(scratch, 'providers'), { [`${name}.yaml`]: JSON.stringify(provider) });
    for (let index = 0; index < SIZE.filesForEach; index += 1)
      write(path.join(scratch, 'app', 'src'), { [`${name}${index}.ts`]: fileUsing(name, index) });
  }
  const dependencies = Object.fromEntries(PROVIDERS.map((name) => [`${name}-sdk`, '2.0.0']));
  write(path.join(scratch, 'app'), { 'package.json': JSON.stringify({ dependencies }) });
}

/** By GNU time, which counts the child processes too. The server is in this process, so the call cannot block. */
async function timeCheck(scratch: string, origin: string): Promise<{ wall: number; cpu: number }> {
  const settings = { HEADWATER_DATA: scratch, HEADWATER_ALLOW_HOSTS: '127.0.0.1', npm_config_registry: `${origin}/` };
  const args = ['-q', '-f', '%e %U %S', process.execPath, HEADWATER, 'check', path.join(scratch, 'app'), '--json'];
  const env = { PATH: process.env.PATH, HOME: scratch, ...deadEndSettings, ...settings };
  const [stdout = '', stderr = ''] = await new Promise<string[]>((resolve) => {
    execFile('time', args, { env, maxBuffer: 2 ** 28 }, (_, ...output) => resolve(output));
  });
  const { findings = [] }: Partial<Findings> = stdout ? JSON.parse(stdout) : {};
  const failing = findings.flatMap(({ sites }) => sites).filter(({ verdict }) => verdict === 'FAIL').length;
  if (failing !== 2 * PROVIDERS.length) throw new Error(`check found ${failing} failing lines. ${stderr}`);
  const [wall = 0, user = 0, system = 0] = stderr.trim().split('\n').at(-1)?.split(' ').map(Number) ?? [];
  return { wall, cpu: user + system };
}

export default async function* check({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const served = new Map<string, string | Buffer>();
  const server = createServer(({ url = '' }, response) =>
    response.writeHead(served.has(url) ? 200 : 404).end(served.get(url)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    prepare(scratch, origin, served);
    const first = await timeCheck(scratch, origin);
    const next = await timeCheck(scratch, origin);
    for (const [run, { wall, cpu }] of [
      ['first', first],
      ['next', next],
    ] as const) {
      yield {
        name: `\`check\` with ten providers, the ${run} run`,
        measured: `${wall.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU`,
        beside: run === 'next' ? 'the CPU time of the first' : '',
        ratio: run === 'next' ? times(cpu / first.cpu) : '',
        target: `at most ${TARGET_SECONDS[run]} s`,
        met: wall <= TARGET_SECONDS[run],
      };
    }
  } finally {
    server.close();
  }
}
