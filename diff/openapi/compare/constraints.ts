// Bounds, formats and the other keywords that hold a plain value.
import { declarerOf, keywordOf, type MergedSchema } from '../model/shape.ts';
import { childAt, documentChildrenOf } from '../read/node.ts';
import { missingFrom } from './difference.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

interface Bound {
  keyword: string;
  /** 1 for an upper bound, -1 for a lower. */
  sign: 1 | -1;
  exclusive?: string;
  /** The value that constrains nothing. */
  idle?: number;
}

interface Limit {
  value: number;
  isExclusive: boolean;
}

const BOUNDS: Bound[] = [
  { keyword: 'maximum', sign: 1, exclusive: 'exclusiveMaximum' },
  { keyword: 'minimum', sign: -1, exclusive: 'exclusiveMinimum' },
  ...['Length', 'Items', 'Properties', 'Contains'].flatMap((counted): Bound[] => [
    { keyword: `max${counted}`, sign: 1 },
    { keyword: `min${counted}`, sign: -1, idle: counted === 'Contains' ? undefined : 0 },
  ]),
];

/** Keywords compared by their value, with the values that constrain nothing or that `formatOf` accounts for. */
const PLAIN_KEYWORDS: [string, unknown[]][] = [
  ['pattern', ['', '.*', '^.*', '.*$', '^.*$']],
  ['uniqueItems', [false]],
  ['contentEncoding', ['base64']],
  ['contentMediaType', ['application/octet-stream']],
];

const WIDER_FORMATS = new Map([
  ['int32', 'int64'],
  ['uint32', 'uint64'],
  ['float', 'double'],
]);

export function compareConstraints(walk: DocumentWalk, pair: SchemaPair): void {
  const { oldShape, nextShape } = pair;
  // A list of values says all that a constraint could.
  if (nextShape.values) return;
  for (const bound of BOUNDS) compareBound(walk, pair, bound);
  for (const [keyword, idle] of PLAIN_KEYWORDS) {
    const [before, after] = [oldShape, nextShape].map((shape) => {
      const value = keywordOf(shape, keyword);
      return value === undefined || idle.includes(value) ? undefined : String(value);
    });
    reportConstraint(walk, pair, keyword, before, after);
  }
  compareMultiples(walk, pair);
  compareFormats(walk, pair);
  compareDependencies(walk, pair);
}

/** Reports a constraint that came, went, or changed in a way that is neither tighter nor looser for certain. */
export function reportConstraint(
  walk: DocumentWalk,
  pair: SchemaPair,
  detail: string,
  before?: string,
  after?: string,
): void {
  if (before === after) return;
  const change = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  walk.report(`${detail === 'pattern' ? detail : 'constraint'}-${change}`, pair, { detail, before, after });
}

function compareBound(walk: DocumentWalk, pair: SchemaPair, bound: Bound): void {
  const old = limitOf(pair.oldShape, bound);
  const next = limitOf(pair.nextShape, bound);
  if (!old && !next) return;
  const [before, after] = [old, next].map(
    (limit) => limit && `${limit.value}${limit.isExclusive ? ' (exclusive)' : ''}`,
  );
  if (!old || !next || before === after) reportConstraint(walk, pair, bound.keyword, before, after);
  else
    walk.report(isTighter(next, old, bound) ? 'bound-tightened' : 'bound-loosened', pair, {
      detail: bound.keyword,
      before,
      after,
    });
}

function isTighter(limit: Limit, other: Limit, { sign }: Bound): boolean {
  return limit.value === other.value ? limit.isExclusive : limit.value * sign < other.value * sign;
}

/** The tightest limit that any part sets. Up to OpenAPI 3.0 the exclusive keyword is a flag; later it is the limit. */
function limitOf(shape: MergedSchema, bound: Bound): Limit | undefined {
  let tightest: Limit | undefined;
  const consider = (written: unknown, isExclusive: boolean) => {
    const value = typeof written === 'number' || typeof written === 'string' ? Number(written) : Number.NaN;
    // The range of a 64-bit integer is no limit that a caller meets.
    if (!(Math.abs(value) < Number.MAX_SAFE_INTEGER) || value === bound.idle) return;
    const isWhole = isExclusive && String(shape.types) === 'integer' && Number.isInteger(value);
    const limit = isWhole ? { value: value - bound.sign, isExclusive: false } : { value, isExclusive };
    if (!tightest || isTighter(limit, tightest, bound)) tightest = limit;
  };
  for (const { value } of shape.parts) {
    const exclusive = bound.exclusive && value[bound.exclusive];
    consider(value[bound.keyword], exclusive === true);
    consider(exclusive, true);
  }
  return tightest;
}

function compareMultiples(walk: DocumentWalk, pair: SchemaPair): void {
  const [old, next] = [pair.oldShape, pair.nextShape].map(
    (shape) => Number(keywordOf(shape, 'multipleOf')) || undefined,
  );
  if (old === next) return;
  const facts = { detail: 'multipleOf', before: old?.toString(), after: next?.toString() };
  const divides = (part?: number, whole?: number) =>
    part && whole && Number.isInteger(Number((whole / part).toPrecision(12)));
  if (divides(next, old)) walk.report('bound-loosened', pair, facts);
  else if (divides(old, next)) walk.report('bound-tightened', pair, facts);
  else reportConstraint(walk, pair, facts.detail, facts.before, facts.after);
}

function compareFormats(walk: DocumentWalk, pair: SchemaPair): void {
  const [before, after] = [formatOf(pair.oldShape), formatOf(pair.nextShape)];
  if (before === after) return;
  const facts = { detail: 'format', before, after };
  if (before === undefined) walk.report('format-added', pair, facts);
  else if (after === undefined) walk.report('format-removed', pair, facts);
  else if (WIDER_FORMATS.get(before) === after) walk.report('bound-loosened', pair, facts);
  else walk.report(WIDER_FORMATS.get(after) === before ? 'bound-tightened' : 'format-changed', pair, facts);
}

/** Each dialect has its own way to say "bytes". */
function formatOf(shape: MergedSchema): string | undefined {
  const format = keywordOf(shape, 'format');
  if (typeof format === 'string') return format;
  if (keywordOf(shape, 'contentEncoding') === 'base64') return 'byte';
  const isBinary =
    keywordOf(shape, 'type') === 'file' || keywordOf(shape, 'contentMediaType') === 'application/octet-stream';
  return isBinary ? 'binary' : undefined;
}

function compareDependencies(walk: DocumentWalk, pair: SchemaPair): void {
  if (!declarerOf(pair.oldShape, 'dependentRequired') && !declarerOf(pair.nextShape, 'dependentRequired')) return;
  const [old, next] = [dependenciesOf(pair.oldShape), dependenciesOf(pair.nextShape)];
  for (const before of missingFrom(next, old)) reportConstraint(walk, pair, 'dependentRequired', before, undefined);
  for (const after of missingFrom(old, next)) reportConstraint(walk, pair, 'dependentRequired', undefined, after);
}

function dependenciesOf({ parts }: MergedSchema): Set<string> {
  const lists = parts.flatMap((part) => documentChildrenOf(childAt(part, 'dependentRequired')));
  return new Set(lists.flatMap(({ key, value }) => Object.values(value).map((needed) => `${key} needs ${needed}`)));
}
