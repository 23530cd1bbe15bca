// Takes credentials out of text before it leaves the machine. It errs toward removing too much.

export const REMOVED = '[secret removed]';

const SECRET_NAME =
  'secret|token|passw|pwd|credential|api[_-]?key|private[_-]?key|access[_-]?key|auth(?!or)|authoriz|dsn';
const SHORTEST_KNOWN_SECRET = 8;

/** A first group is kept. */
const PATTERNS = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,30}-----|$)/g,
  /(:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /(\b(?:Bearer|Basic) )[\w.+/=~-]{16,}/g,
  new RegExp(
    `((?:${SECRET_NAME})\\w{0,40}["'\\]]{0,2}\\s{0,4}(?::\\s?\\w{1,10}\\s?=|[:=,]|\\|\\||\\?\\?|or)\\s{0,4}["'\`])[^"'\`\\s$]{6,}`,
    'gi',
  ),
  // Keys with a short prefix, as most vendors issue them.
  /()\b(?:[sr]k|whsec|gh[pousr]|github_pat|glpat|xox[a-z]|npm|hw)[_-](?=[\w-]{0,200}\d)[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  // Long runs that mix letters and digits, as words and identifiers do not.
  /()(?<![A-Za-z0-9+])(?=[A-Za-z+]{0,40}\d[A-Za-z+]{0,40}\d[A-Za-z+]{0,40}\d)[A-Za-z0-9+]{32,}={0,2}/g,
];

/** Also removes the values of this environment's own secrets, wherever they stand. */
export function secretRemover(env: NodeJS.ProcessEnv): (text: string) => string {
  const isSecret = new RegExp(`${SECRET_NAME}|_key$`, 'i');
  const known = Object.entries(env).flatMap(([name, value = '']) =>
    isSecret.test(name) && value.length >= SHORTEST_KNOWN_SECRET ? value : [],
  );
  return (text) => {
    const withoutKnown = known.reduce((rest, secret) => rest.replaceAll(secret, REMOVED), text);
    return PATTERNS.reduce((rest, pattern) => rest.replace(pattern, `$1${REMOVED}`), withoutKnown);
  };
}
