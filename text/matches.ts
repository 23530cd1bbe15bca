/**
 * Every match of a global pattern that cannot match the empty string. `matchAll` copies the pattern for each text,
 * which costs more than the search where the pattern is long and the texts are short.
 */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
