import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { CORE_SCHEMA, load } from 'js-yaml';
import { type Bench, diff, type Finding, isRemoval, isWarning, labels } from './bench.ts';

interface Operation {
  method?: string;
  path?: string;
}

interface Truth {
  operationsRemoved: Operation[];
  /** Templates that gave way to one literal path for each value. They may be read as removed or as kept. */
  operationsRespelled?: Operation[];
  parametersNewlyRequired: (Operation & { name: string })[];
  propertiesRemoved: { schema: string; property: string; liveIn: string[] }[];
}

type Pair = { id: string } & Record<'old' | 'new', { file: string }>;

const routeOf = (operation: Operation) => `${operation.method} ${operation.path?.replace(/\{.*?\}/g, '{}')}`;

function documentOf({ corpus, scratch }: Bench, file: string): string {
  const stored = path.join(corpus, 'openapi', file);
  if (!file.endsWith('.gz')) return stored;
  const plain = path.join(scratch, path.basename(file, '.gz'));
  writeFileSync(plain, gunzipSync(readFileSync(stored)));
  return plain;
}

/** The same document as JSON, with the keys of every object the other way round. */
function mirrored({ scratch }: Bench, file: string): string {
  const text = readFileSync(file, 'utf8');
  const document = file.endsWith('.json') ? JSON.parse(text) : load(text, { json: true, schema: CORE_SCHEMA });
  const mirror = (_: string, value: unknown) =>
    typeof value === 'object' && value && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).reverse())
      : value;
  const copy = path.join(scratch, 'mirrored.json');
  writeFileSync(copy, JSON.stringify(document, mirror));
  return copy;
}

export function* openapi(bench: Bench): Iterable<Finding> {
  for (const pair of labels<{ pairs: Pair[] }>(bench, 'openapi', 'manifest.json').pairs) {
    const truth = labels<Truth>(bench, 'openapi', pair.id, 'truth.json');
    const next = documentOf(bench, pair.new.file);
    const { changes } = diff(documentOf(bench, pair.old.file), next);
    const warnings = changes.filter(isWarning);

    const reported = changes.filter((change) => change.target.kind === 'operation' && isRemoval(change));
    const removed = truth.operationsRemoved.map(routeOf);
    for (const route of new Set(removed)) {
      const isFound = reported.some(({ target, severity }) => severity === 'breaking' && routeOf(target) === route);
      yield ['Removed operations reported as breaking', isFound, `${pair.id}: ${route}`];
    }
    for (const route of reported.map(({ target }) => routeOf(target))) {
      if (truth.operationsRespelled?.map(routeOf).includes(route)) continue;
      yield ['Reported removals of operations that are real', removed.includes(route), `${pair.id}: ${route}`];
    }
    for (const parameter of truth.parametersNewlyRequired) {
      const isFound = warnings.some(
        ({ target }) => target.name === parameter.name && routeOf(target) === routeOf(parameter),
      );
      yield ['Newly required parameters found', isFound, `${pair.id}: ${parameter.name} of ${routeOf(parameter)}`];
    }
    for (const { schema, property } of truth.propertiesRemoved.filter(({ liveIn }) => liveIn.length > 0)) {
      const { length } = warnings
        .filter(isRemoval)
        .filter(({ target }) => target.name === property && target.owners?.includes(schema));
      const fact = `${pair.id}: ${schema}.${property}`;
      yield ['Removed properties found', length > 0, fact];
      if (length > 0)
        yield ['Of those, reported at most once in each direction', length <= 2, `${fact}, ${length} times`];
    }
    yield [
      'Documents that equal themselves with keys reversed',
      diff(next, mirrored(bench, next)).changes.length === 0,
      pair.id,
    ];
  }
}

interface RuleCase {
  base: string;
  revision: string;
  breaking: boolean;
  /** `rule` where the verdict is of one check only, and so says nothing of the pair. */
  scope: 'pair' | 'rule';
}

export function* rules(bench: Bench): Iterable<Finding> {
  const fileOf = (name: string) => path.join(bench.corpus, 'oasdiff-cases', name);
  for (const { base, revision, breaking, scope } of labels<{ cases: RuleCase[] }>(bench, 'oasdiff-cases', 'cases.json')
    .cases) {
    if (scope !== 'pair') continue;
    const warnings = diff(fileOf(base), fileOf(revision)).changes.filter(isWarning);
    const fact = [`${base} → ${revision}`, ...new Set(warnings.map(({ rule }) => rule))].join(', ');
    if (breaking) yield ['Breaking pairs called breaking or risky', warnings.length > 0, fact];
    else {
      yield ['Harmless pairs not called breaking', warnings.every(({ severity }) => severity !== 'breaking'), fact];
      yield ['Harmless pairs not even called risky', warnings.length === 0, fact];
    }
  }
}
