import type { ParserOptions } from 'oxc-parser';
import { block, type Syntax } from '../../tree.ts';
import { isComponent, scriptsOf } from './components.ts';
import { applyJsDoc } from './jsdoc.ts';
import { lowerMarkup } from './markup.ts';
import { parseSafely } from './parse.ts';
import { lowerStatements } from './statements.ts';

/** Tried in order. Plain JavaScript often holds JSX, and Flow's annotations mostly read as TypeScript's. */
function dialectsOf(file: string): ParserOptions['lang'][] {
  if (/\.[cm]?jsx?$/.test(file)) return ['jsx', 'tsx'];
  return file.endsWith('.tsx') ? ['tsx'] : ['ts'];
}

export function lowerJavaScript(file: string, text: string): Syntax {
  if (!isComponent(file)) return lowerScript(file, text);
  const [script, markup] = [lowerScript(file, scriptsOf(text)), lowerMarkup(file, text)];
  return { body: block(script.body, [script.body, markup.body]), error: script.error ?? markup.error };
}

function lowerScript(file: string, text: string): Syntax {
  let syntax: Syntax | undefined;
  for (const lang of dialectsOf(file)) {
    const parsed = parseSafely(file, text, lang);
    const { program, errors } = parsed;
    if (lang === 'jsx' && text.includes('/**')) applyJsDoc(program, parsed.comments, text);
    const body = block(program, lowerStatements(program.body));
    const [error] = errors;
    // The parser gives an empty program unless it recovered, as it does from a misplaced `return` or `await`.
    if (!error || program.body.length > 0) return { body };
    syntax ??= { body, error: { offset: error.labels[0]?.start ?? 0, message: error.message } };
  }
  return syntax ?? { body: block({ start: 0, end: 0 }, []) };
}
