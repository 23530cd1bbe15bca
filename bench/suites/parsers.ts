// Each row justifies a second library, or a reader of our own, beside the plain library call that it replaces.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { parseSync } from 'oxc-parser';
import { parse as parseToml } from 'smol-toml';
import { parseDocument } from 'yaml';
import { workingTree } from '../../checkout/working-tree.ts';
import { parseYaml } from '../../diff/openapi/read/yaml.ts';
import { readNpmSurface } from '../../diff/sdk/npm.ts';
import { Records } from '../../diff/sdk/typescript/records.ts';
import { LOCKFILES } from '../../languages/javascript/manifests/lockfiles.ts';
import { languageOf } from '../../languages/languages.ts';
import { tomlLockfile } from '../../languages/python/manifests/packages.ts';
import { createUpstreams } from '../../net/upstreams.ts';
import { sha256 } from '../../platform/hash.ts';
import { packagePath } from '../../platform/package-path.ts';
import { loadCatalog } from '../../providers/catalog.ts';
import { readProviderFolder } from '../../providers/folder.ts';
import { type BenchOptions, type Figure, median, times } from '../measure.ts';

type Way = [name: string, work: () => unknown];

const DOCUMENT = 'openai-30-to-31';
const LEAST_GAIN = 2;

async function compare(name: string, ours: Way, plain: Way, least = LEAST_GAIN): Promise<Figure> {
  const runs = new Map<Way, number[]>([ours, plain].map((way) => [way, []]));
  for (let round = 0; round < 3; round++) {
    for (const [[, work], milliseconds] of runs) {
      const started = performance.now();
      await work();
      milliseconds.push(performance.now() - started);
    }
  }
  const costOf = (way: Way) => median(runs.get(way) ?? []);
  const describe = (way: Way) => `${way[0]}: ${costOf(way).toFixed(1)} ms`;
  const gain = costOf(plain) / costOf(ours);
  const target = `at least ${least}× as fast`;
  return { name, measured: describe(ours), beside: describe(plain), ratio: times(gain), target, met: gain >= least };
}

const sizeOf = (text: string) => `${Math.round(text.length / 1000)} kB`;

function yamlLibraries(corpus: string): Promise<Figure> {
  const { pairs } = JSON.parse(readFileSync(path.join(corpus, 'openapi/manifest.json'), 'utf8'));
  const { file } = pairs.find(({ id }: { id: string }) => id === DOCUMENT).old;
  const text = gunzipSync(readFileSync(path.join(corpus, 'openapi', file))).toString();
  return compare(
    `The OpenAPI document of ${DOCUMENT}, ${sizeOf(text)}`,
    ['js-yaml', () => parseYaml(text)],
    ['yaml', () => parseDocument(text, { uniqueKeys: false }).toJS({ maxAliasCount: -1 })],
  );
}

function yamlLockfile(name: string, file: string, text: string): Promise<Figure> {
  const reader = LOCKFILES.find((lockfile) => lockfile.file === file);
  return compare(
    `${name} ${file}, ${sizeOf(text)}`,
    ['our reader', () => reader?.parse(text)],
    ['js-yaml', () => load(text, { schema: FAILSAFE_SCHEMA })],
  );
}

const madeUp = (count: number, entry: (name: string) => string) =>
  Array.from({ length: count }, (_, index) => entry(`package-${index}`)).join('\n');

function uvLockfile(): Promise<Figure> {
  const wheel = (name: string) =>
    `    { url = "https://files.example/${sha256(name)}/${name}.whl", hash = "sha256:${sha256(name)}", size = 1 },`;
  const text = madeUp(
    300,
    (name) => `[[package]]\nname = "${name}"\nversion = "1.0.0"\nwheels = [\n${madeUp(12, wheel)}\n]\n`,
  );
  return compare(
    `A made-up uv.lock, ${sizeOf(text)}`,
    ['our reader', () => tomlLockfile(text)],
    ['smol-toml', () => parseToml(text)],
  );
}

function imports(dir: string): Promise<Figure> {
  const files = workingTree(dir)
    .paths.filter((file) => /\.tsx?$/.test(file))
    .map((file) => ({ file, text: readFileSync(path.join(dir, file), 'utf8') }));
  return compare(
    `The imports of dub's ${files.length} TypeScript files`,
    [
      'a search of the text',
      () =>
        files.map(({ file, text }) => languageOf(file)?.importsIn({ path: file, language: languageOf(file), text })),
    ],
    ['oxc-parser', () => files.map(({ file, text }) => parseSync(file, text).module.staticImports)],
  );
}

async function plainRecords(cacheFolder: string): Promise<Figure> {
  const upstreams = createUpstreams({ env: process.env, cacheFolder });
  const release = await upstreams.npm.fetch('stripe', '18.0.0').finally(() => upstreams.close());
  const byChecker = async () => {
    const { fieldsOf } = Records.prototype;
    Records.prototype.fieldsOf = () => undefined;
    await readNpmSurface(release).finally(() => Object.assign(Records.prototype, { fieldsOf }));
  };
  return compare(
    'The types of stripe 18.0.0',
    ['plain interfaces from their syntax', () => readNpmSurface(release)],
    ['all from the checker', byChecker],
    1.1,
  );
}

export default async function* parsers({ corpus, checkouts, scratch }: BenchOptions): AsyncIterable<Figure> {
  if (corpus) yield yamlLibraries(corpus);
  else console.log('Skipped the YAML libraries: needs --corpus.');
  const dub = path.join(checkouts ?? '', 'dubinc+dub');
  if (checkouts && existsSync(dub)) {
    yield yamlLockfile("dub's", 'pnpm-lock.yaml', readFileSync(path.join(dub, 'pnpm-lock.yaml'), 'utf8'));
    yield imports(dub);
  } else console.log('Skipped pnpm and imports: needs --checkouts with dubinc/dub.');
  yield uvLockfile();
  yield compare(
    'The built-in catalog',
    ['as the build compiled it', () => loadCatalog()],
    ['from its files', () => readProviderFolder(packagePath('providers/catalog'))],
  );
  yield plainRecords(scratch);
}
