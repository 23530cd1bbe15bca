// The parser is native and recursive, so code that is nested deeply enough would kill the whole process.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { type ParseResult, type ParserOptions, parseSync } from 'oxc-parser';

/** The parser's stack holds several times as many levels. */
const SAFE_DEPTH = 1000;
/** What may add a level to the tree, and what ends the levels that were added inside the same brackets. */
const TOKEN =
  /[([{]|[)\]}]|[;,](?!\s*else\b)|\n(?=[ \t]*(?:const|let|var|function|export|import|class)\b)|[-+*/%&|^!~?.<=`]|\b(?:if|for|while|do|new|typeof|void|await|yield|as|in)\b/g;
const TRIAL = `require(process.argv[1]).parseSync('trial', require('fs').readFileSync(0, 'utf8'), { lang: process.argv[2] })`;

/** Throws a `RangeError`, as the stack would, for code that is too deep. */
export function parseSafely(
  file: string,
  text: string,
  lang: ParserOptions['lang'],
  options: ParserOptions = { sourceType: 'unambiguous', preserveParens: false },
): ParseResult {
  if (mayBeTooDeep(text) && killsParser(text, lang)) throw new RangeError(`${file} is nested too deeply to parse.`);
  return parseSync(file, text, { ...options, lang });
}

/** An overestimate, which takes strings and comments for code. */
function mayBeTooDeep(text: string): boolean {
  const opened: number[] = [];
  let depth = 0;
  for (const [token] of text.length > SAFE_DEPTH ? text.matchAll(TOKEN) : []) {
    if ('([{'.includes(token)) opened.push(++depth);
    else if (')]};,\n'.includes(token)) depth = (')]}'.includes(token) ? opened.pop() : opened.at(-1)) ?? 0;
    else depth += 1;
    if (depth > SAFE_DEPTH) return true;
  }
  return false;
}

function killsParser(text: string, lang = 'ts'): boolean {
  const parser = createRequire(import.meta.url).resolve('oxc-parser');
  const { status } = spawnSync(process.execPath, ['-e', TRIAL, parser, lang], {
    input: text,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return status !== 0;
}
