// The packages that import statements name.
import { type Code, matchesIn } from '../code-text.ts';
import type { PackageImport } from '../language.ts';

const IMPORT = /^[ \t]*(?:from ([a-zA-Z][\w.]*) import[ (]+(\w*)|import ([\w., ]+))/gm;

export function pypiImportsIn(code: Code): PackageImport[] {
  return [...matchesIn(code, IMPORT)].flatMap(({ 1: from, 2: first, 3: listed = '', index }) => {
    const names = from ? [`${from}.${first}`] : listed.split(',').map((name) => name.trim().replace(/ .*/, ''));
    return names.map((name) => ({ name, index }));
  });
}
