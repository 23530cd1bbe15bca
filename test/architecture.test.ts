// The rules of docs/architecture.md about what may import what. Imports of types count like any other.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../languages/languages.ts';
import { groupsOf } from '../platform/groups.ts';
import { SOURCE_FILES } from './support/source-files.ts';

/** The top folders in the order of that page's list, so that the two cannot disagree. */
const LAYERS = Array.from(
  readFileSync('docs/architecture.md', 'utf8').matchAll(/^- `([\w-]+)\/` /gm),
  ([, name]) => name,
);
const SERVICE_ONLY = ['store', 'watcher', 'notify', 'api'];

/** Folders whose files walk, or describe, one recursive structure, and so need each other. */
const RECURSIVE_FOLDERS = [
  'diff/sdk/compare',
  'diff/sdk/typescript',
  'languages/javascript/read',
  'languages/python/read',
  'scan/contract',
  'scan/flow',
  'scan/values',
];

/** Names that a plug-in interface prescribes, which each of its modules exports. */
const PRESCRIBED_NAMES = [
  { files: /^net\/(npm\/packument|pypi\/simple-index)\.ts$/, names: ['read', 'pick'] },
  { files: /^watcher\/collectors\/\w+\/compute\.ts$/, names: ['compare', 'companionsOf'] },
];

type Edge = { from: string; to: string };

const topOf = (file) => file.split('/')[0];
const describeEdge = ({ from, to }: Edge) => `${from} imports ${to}`;
const IMPORTS: Edge[] = SOURCE_FILES.flatMap(({ file, imports }) =>
  imports
    .filter(({ isOwn, target }) => isOwn && /\.c?ts$/.test(target))
    .map(({ target }) => ({ from: file, to: target })),
);

function reachedFrom(start: string, next: (node: string) => string[]): Set<string> {
  const reached = new Set([start]);
  for (const node of reached) for (const other of next(node)) reached.add(other);
  return reached;
}

/** The edges that lie on a cycle. */
function inCycles<Each extends Edge>(edges: Each[]): Each[] {
  const leaving = groupsOf(edges, ({ from }) => from);
  const next = (node) => leaving.get(node)?.map(({ to }) => to) ?? [];
  const reach = new Map([...leaving.keys()].map((node) => [node, reachedFrom(node, next)]));
  return edges.filter(({ from, to }) => reach.get(to)?.has(from));
}

/** The two folders of one parent that an import goes between. None where one file's folder holds the other file. */
function betweenSiblings(edge: Edge) {
  const [from, to] = [edge.from, edge.to].map((file) => file.split('/').slice(0, -1));
  const depth = from.findIndex((name, at) => name !== to[at]);
  if (depth < 0 || depth >= to.length) return [];
  return { from: from.slice(0, depth + 1).join('/'), to: to.slice(0, depth + 1).join('/'), edge };
}

test('cycles are found through other folders and at any depth', () => {
  const edges = [
    ['a/b/x/1.ts', 'a/b/y/deep/1.ts'],
    ['a/b/y/2.ts', 'a/b/z/1.ts'],
    ['a/b/z/2.ts', 'a/b/x/2.ts'],
    ['a/b/z/2.ts', 'a/c/1.ts'],
    ['a/b/1.ts', 'a/b/x/1.ts'],
  ].map(([from, to]) => ({ from, to }));
  expect(inCycles(edges.flatMap(betweenSiblings)).map(({ edge }) => edge)).toEqual(edges.slice(0, 3));
});

test('docs/architecture.md lists every top folder', () => {
  expect([...new Set(SOURCE_FILES.map(({ file }) => topOf(file)))].sort()).toEqual(LAYERS.toSorted());
});

test('a top folder imports only from those listed before it', () => {
  const isAllowed = ({ from, to }) => LAYERS.slice(0, LAYERS.indexOf(topOf(from)) + 1).includes(topOf(to));
  expect(IMPORTS.filter((edge) => !isAllowed(edge)).map(describeEdge)).toEqual([]);
});

test("the code that runs on a repository's machine imports nothing of the service", () => {
  const repositorySide = LAYERS.slice(LAYERS.indexOf('checkout'), LAYERS.indexOf('cli'));
  const crossing = IMPORTS.filter(
    ({ from, to }) => repositorySide.includes(topOf(from)) && SERVICE_ONLY.includes(topOf(to)),
  );
  expect(crossing.map(describeEdge)).toEqual([]);
});

test("only the table of languages reaches into a language's folder", () => {
  const reaching = LANGUAGES.flatMap(({ id }) => {
    const folder = `languages/${id}/`;
    return IMPORTS.filter(({ from, to }) => to.startsWith(folder) && !from.startsWith(folder)).filter(
      ({ from, to }) => from !== 'languages/languages.ts' || to !== `${folder}language.ts`,
    );
  });
  expect(reaching.map(describeEdge)).toEqual([]);
});

test('a package that is imported late is taken by its default export, which is all that the bundle of one has', () => {
  const isEsModule = (line) => line.includes("'cheerio/slim'");
  const lines = SOURCE_FILES.flatMap(({ file }) => readFileSync(file, 'utf8').split('\n'));
  const late = lines.filter((line) => /await import\('(?!\.|node:)/.test(line) && !isEsModule(line));
  expect(late.filter((line) => !/\bdefault\b/.test(line))).toEqual([]);
});

test('loading the table of languages loads no parser', () => {
  const eager = new Map(SOURCE_FILES.map(({ file, imports }) => [file, imports.filter(({ isEager }) => isEager)]));
  const loaded = reachedFrom('languages/languages.ts', (file) => eager.get(file)?.map(({ target }) => target) ?? []);
  expect([...loaded].filter((target) => !eager.has(target) && !target.startsWith('node:'))).toEqual([
    'semver',
    '@renovatebot/pep440',
  ]);
});

test('no folders import each other, at any depth', () => {
  expect(inCycles(IMPORTS.flatMap(betweenSiblings)).map(({ edge }) => describeEdge(edge))).toEqual([]);
});

test('files import each other only inside a folder that is listed as recursive', () => {
  const isRecursion = ({ from, to }) =>
    path.dirname(from) === path.dirname(to) && RECURSIVE_FOLDERS.includes(path.dirname(from));
  const cyclic = inCycles(IMPORTS);
  expect(cyclic.filter((edge) => !isRecursion(edge)).map(describeEdge)).toEqual([]);
  expect([...new Set(cyclic.map(({ from }) => path.dirname(from)))].sort()).toEqual(RECURSIVE_FOLDERS);
});

test('no two files export the same name', () => {
  const exported = SOURCE_FILES.flatMap(({ file, names }) =>
    [...new Set(names)].map((name) => ({ file, name })),
  ).filter(({ file, name }) => !PRESCRIBED_NAMES.some(({ files, names }) => files.test(file) && names.includes(name)));
  const shared = [...groupsOf(exported, ({ name }) => name)].filter(([, places]) => places.length > 1);
  expect(shared.map(([name, places]) => `${name}: ${places.map(({ file }) => file).join(', ')}`)).toEqual([]);
});
