// Takes credentials out of text before it leaves the machine. It errs toward removing too much.

export const REMOVED = '[secret removed]';

const SECRET_NAME =
  'secret|token|passw|passphrase|_pass\\b|pwd|credential|(?:api|private|access|signing|_)[_-]?key|auth(?!or)|authoriz|dsn';
const SHORTEST_KNOWN_SECRET = 8;

const ASSIGNED = String.raw`(?:${SECRET_NAME})\w{0,40}\\?["'\]]{0,2}\s{0,4}(?::\s?\w{1,10}\s?=|[:=,]|\|\||\?\?|or)\s{0,4}`;

/** A first group is kept. */
const PATTERNS = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  /(:\/\/[^\s/:@]{0,100}:)[^\s/]{1,200}(?=@)/g,
  /(\b(?:Bearer|Basic) )[\w.+/=~-]{16,}/g,
  // Any text in quotes under a secret's name, unless it is put together from variables.
  new RegExp(String.raw`(${ASSIGNED}[rb]?\\?(["'\x60]))(?:(?!\2|\$\{).){6,200}(?=\2)`, 'gi'),
  // The same with no quotes: in a URL's query, or as a shell and a .env file write it.
  new RegExp(String.raw`([?&]\w{0,40}(?:${SECRET_NAME}|key|sig)\w{0,40}=)[\w%.~+/=-]{6,}`, 'gi'),
  /(\b[A-Z_]{0,40}(?:SECRET|TOKEN|PASSWORD|_KEY)[A-Z_]{0,40}=)[^\s"'\x60(.]{6,}(?!\S)/g,
  /(\bauth ?= ?\w{0,20}\([^,()]{1,100}, ?["'])[^"']{4,200}/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
  /()\b(?:eyJ[\w-]{8,}|SG)\.[\w-]{8,}\.[\w-]{8,}|\bAIza[\w-]{30,}/g,
  // Keys with a short prefix, as most vendors issue them.
  /()\b(?:[sr]k|whsec|gh[pousr]|github_pat|glpat|xox[a-z]|npm|hw)[_-](?=[\w-]{0,200}\d)[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  // Long runs that mix letters and digits, as words and identifiers do not.
  /()(?<![A-Za-z0-9+])(?=[A-Za-z+]{0,40}\d[A-Za-z+]{0,40}\d[A-Za-z+]{0,40}\d)[A-Za-z0-9+]{32,}={0,2}/g,
];

/** Also removes the values of this environment's own secrets, wherever they stand. */
export function secretRemover(env: NodeJS.ProcessEnv): (text: string) => string {
  const isSecret = new RegExp(SECRET_NAME, 'i');
  const known = Object.entries(env).flatMap(([name, value = '']) =>
    isSecret.test(name) && !/^(OLD)?PWD$/.test(name) && value.length >= SHORTEST_KNOWN_SECRET ? value : [],
  );
  return (text) => {
    const withoutKnown = known.reduce((rest, secret) => rest.replaceAll(secret, REMOVED), text);
    // Its line breaks stay, so that the lines after a secret keep their numbers.
    const removed = (secret: string, kept = '') => kept + REMOVED + secret.slice(kept.length).replace(/[^\n]/g, '');
    return PATTERNS.reduce((rest, pattern) => rest.replace(pattern, removed), withoutKnown);
  };
}
