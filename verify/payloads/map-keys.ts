// A free-form map, such as `metadata`, holds whatever the application put there. Its source says what that is.

const ACCESS = String.raw`\)?!?(?:\??\.get\(\s*["'](\w+)["']|\??\.(\w+)\b(?!\()|(?:\?\.)?\[["'](\w+)["']\])`;

function captured(text: string, pattern: string): string[] {
  return [...text.matchAll(new RegExp(pattern, 'g'))].flatMap((match) => match.slice(1).filter(Boolean));
}

/** The keys that JavaScript or Python code reads from the member `name`, directly, by pattern or through a variable. */
export function keysReadFrom(name: string, text: string): string[] {
  if (!/^\w+$/.test(name) || !text.includes(name)) return [];
  const source = String.raw`[^;\n=]*\b${name}\b(?![?!]?\.\w|\[)`;
  const aliases = captured(text, String.raw`\b(\w+)(?:\s*:[^=\n]+)?\s*=\s*${source}`);
  const holder = String.raw`\b(?:${[name, ...aliases].join('|')})\b`;
  const cast = String.raw`(?:["']\]|["'](?:,\s*\{\})?\)|\s+as\s+[^)\n]+|\s*(?:\|\||\?\?|or)\s*\{\})?`;
  const patterns = [
    ...captured(text, String.raw`\{([^{}]*)\}(?:\s*:[^=]+)?\s*=\s*[^;=\n]*${holder}`),
    ...captured(text, String.raw`\b${name}\s*:\s*\{([^{}]*)\}`),
  ];
  const destructured = patterns.flatMap((pattern) => captured(pattern, String.raw`(?:^|,)\s*(\w+)`));
  return [...captured(text, holder + cast + ACCESS), ...destructured].filter((key) => key !== 'length');
}
