// The place that a piece of evidence cites, as a few lines of text.
import { LRUCache } from 'lru-cache';
import type { ArtifactStore } from '../../../artifacts/store.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import type { Citation, Evidence } from '../../../schema/changespec.ts';
import { decodeCited } from '../../../text/decode.ts';
import { truncate } from '../../../text/words.ts';
import { findInJson, indentJson } from './json.ts';
import { finish, lineFrom, lineStarts, STEPS_A_TURN, type TextSearch } from './search.ts';
import { findInYaml } from './yaml.ts';

export interface Excerpt {
  /** A line has no number where it was laid out here. */
  lines: { number?: number; text: string; cited: boolean }[];
  remark?: string;
}

type CitedPlace = Evidence & Pick<Citation, 'charset'>;

const LINES_BEFORE = 4;
const LINES_AFTER = 7;
const LAID_OUT_LINES = 30;
const LONGEST_LINE = 1500;
const LARGEST_FILE = 32 * 1024 * 1024;

const missing = (what: string) => new HeadwaterError('not-found', `The artifact has no ${what}.`);

/** In a very long line, as of minified HTML, the part around the quotation. */
function shorten(line: string, quote = ''): string {
  const [longest = ''] = (quote.match(/[\w ]+/g) ?? []).sort((a, b) => b.length - a.length);
  const start = line.length > LONGEST_LINE ? line.indexOf(longest) - LONGEST_LINE / 4 : 0;
  return truncate(start > 0 ? `…${line.slice(start)}` : line, LONGEST_LINE);
}

/** The lines around the last one that has been `reached`. */
function* linesAround(
  text: string,
  reached: (start: number, number: number) => boolean,
  quote?: string,
): TextSearch<Excerpt['lines']> {
  const starts: number[] = [];
  let [number, cited] = [0, 0];
  for (const start of lineStarts(text)) {
    if (++number % STEPS_A_TURN === 0) yield;
    if (reached(start, number)) cited = number;
    starts.push(start);
    if (number === cited && starts.length > LINES_BEFORE + 1) starts.shift();
    if (number === cited + LINES_AFTER) break;
  }
  return starts.map((start, index) => {
    const own = number - starts.length + index + 1;
    return { number: own, text: shorten(lineFrom(text, start), quote), cited: own === cited };
  });
}

async function atLine(text: string, line: number, quote?: string): Promise<Excerpt> {
  const lines = await finish(linesAround(text, (_, number) => number <= line, quote));
  if (!lines.some(({ number }) => number === line)) throw missing(`line ${line}`);
  return { lines };
}

async function atPointer(text: string, pointer: string): Promise<Excerpt> {
  const keys = pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const isJson = /^\s*[{[]/.test(text);
  const { offset, exact } = await finish((isJson ? findInJson : findInYaml)(text, keys));
  const remark = exact ? undefined : 'The text does not spell out this place. This is the nearest that encloses it.';
  if (isJson && lineFrom(text, text.lastIndexOf('\n', offset) + 1).length > LONGEST_LINE) {
    const lines = indentJson(text, offset, LAID_OUT_LINES).map((line, index) => ({
      text: shorten(line),
      cited: index === 0,
    }));
    return { lines, remark };
  }
  return { lines: await finish(linesAround(text, (start) => start <= offset)), remark };
}

async function fileIn(archive: Uint8Array, file: string): Promise<Uint8Array> {
  const { PACKAGE_LIMITS } = await import('../../../diff/sdk/package/tarball.ts');
  const { readPythonArchive } = await import('../../../diff/sdk/python/archive.ts');
  // A zipped sdist is known by its PKG-INFO, and its paths are given with the top folder.
  const wanted = (path: string) => path === file || path.endsWith(`/${file}`) || path.endsWith('/PKG-INFO');
  const files = await readPythonArchive(archive, { ...PACKAGE_LIMITS, keptBytes: LARGEST_FILE }, wanted);
  const bytes = files.get(file);
  if (!bytes) throw missing(`file ${file}`);
  return bytes;
}

export async function excerptOf(
  bytes: Uint8Array,
  { pointer, quote, charset }: Omit<CitedPlace, 'sha256'>,
): Promise<Excerpt> {
  if (pointer === '' || pointer.startsWith('/')) return atPointer(decodeCited(bytes, charset), pointer);
  const [, file, line] = /^(.+):(\d+)$/.exec(pointer) ?? [];
  if (!file) throw missing(`place "${pointer}"`);
  return atLine(decodeCited(file === 'line' ? bytes : await fileIn(bytes, file), charset), Number(line), quote);
}

/** Reads one artifact at a time, so that a burst of requests cannot fill the memory. */
export function createExcerpter(artifacts: ArtifactStore): (evidence: CitedPlace) => Promise<Excerpt> {
  const known = new LRUCache<string, Excerpt>({ max: 500 });
  let turn: Promise<unknown> = Promise.resolve();
  return async (evidence) => {
    const key = JSON.stringify(evidence);
    const cached = known.get(key);
    if (cached) return cached;
    const reading = turn.then(async () => excerptOf(await artifacts.get(evidence.sha256), evidence));
    turn = reading.catch(() => {});
    // A slice of a string keeps the whole alive; a clone does not.
    const excerpt = structuredClone(await reading);
    known.set(key, excerpt);
    return excerpt;
  };
}
