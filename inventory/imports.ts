import { type Code, matchesIn } from '../checkout/code-text.ts';
import { splitName } from '../languages/javascript/manifests/lockfiles.ts';

export interface Import {
  /** An npm package's name, or a dotted Python module. */
  name: string;
  /** What a Deno or CDN specifier asks for, as in `npm:stripe@14`. */
  range?: string;
  /** Where the statement's specifier is. */
  index: number;
}

const JAVASCRIPT = /(?:from|import|require) ?\(?["']([^"'.\s][^"'\s]*)["']/g;
const FROM_REGISTRY = /^(?:npm:|https:\/\/(?:esm\.sh|cdn\.skypack\.dev|cdn\.jsdelivr\.net\/npm)\/(?:v\d+\/)?)/;
const PYTHON = /^[ \t]*(?:from ([a-zA-Z][\w.]*) import[ (]+(\w*)|import ([\w., ]+))/gm;

export function importsIn(code: Code): Import[] {
  if (code.language === 'python') {
    return [...matchesIn(code, PYTHON)].flatMap(({ 1: from, 2: first, 3: listed = '', index }) => {
      const names = from ? [`${from}.${first}`] : listed.split(',').map((name) => name.trim().replace(/ .*/, ''));
      return names.map((name) => ({ name, index }));
    });
  }
  return [...matchesIn(code, JAVASCRIPT)].flatMap(({ 1: specifier = '', index }) => {
    const id = /^(?:@[\w.-]+\/)?\w[\w.-]*(?:@[^/?]+)?(?=$|[/?])/.exec(specifier.replace(FROM_REGISTRY, ''))?.[0];
    const [name, range] = splitName(id ?? '');
    return name ? [{ name, range: range || undefined, index }] : [];
  });
}
