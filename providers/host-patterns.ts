// The catalog's hosts, in which `*` stands for subdomains or a region.

/** The source of a regular expression for the hosts that a pattern stands for. Code may compute the part at `*`. */
export function hostExpression(pattern: string): string {
  return pattern
    .split('*')
    .map((part) => part.replace(/\W/g, '\\$&'))
    .join(String.raw`[^/\s]{1,200}`);
}

export function matchesHost(pattern: string, host: string): boolean {
  if (!pattern.includes('*')) return pattern === host;
  return host.includes(fixedPartOfHost(pattern)) && new RegExp(`^${hostExpression(pattern)}$`).test(host);
}

/** Text that every host of the pattern has. */
export function fixedPartOfHost(pattern: string): string {
  return pattern.split('*').reduce((longest, part) => (part.length > longest.length ? part : longest));
}
