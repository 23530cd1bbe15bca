// Rewrites reStructuredText as Markdown with the same line numbers. Their lists and emphasis already agree.

const ADORNMENT = /^([=\-~^"'`#*+_.:])\1{2,}$/;
const SIGNS =
  /^\.\. [\w-]+::|^\.\. _|>`_|:[a-z]+:`|(?<!`)``[^`\n]+``(?!`)|^(?:\^{4,}|\+{4,}|"{4,})$|^={4,}\n.+\n={4,}$|\S\n~{5,}$/m;
const ADMONITION = /^\.\. (?:note|warning|important|attention|caution|danger|deprecated|version\w+)::(?: [\d.]+$)?/;
const REFERENCE_ROLE = /^(?:pr|issue|gh\w*|bug|ticket|commit)$/;

export function isRst(text: string): boolean {
  return !/^#{1,6} |^```\w|\]\(http/m.test(text) && SIGNS.test(text);
}

export function rstAsMarkdown(source: string): string {
  const lines = source.split('\n').map((line) => line.trimEnd());
  const styles: string[] = [];
  let inAdmonition = false;

  for (const [index, line] of lines.entries()) {
    const title = lines[index - 1]?.trim();
    if (ADORNMENT.test(line) && title && !ADORNMENT.test(title)) {
      const overlined = lines[index - 2] === line;
      const style = `${line[0]}${overlined}`;
      if (!styles.includes(style)) styles.push(style);
      lines[index - 1] = `${'#'.repeat(Math.min(6, styles.indexOf(style) + 1))} ${title}`;
      lines[index] = '';
      if (overlined) lines[index - 2] = '';
      continue;
    }
    const content = line.trimStart();
    if (/^\S/.test(line)) inAdmonition = ADMONITION.test(line);
    if (inAdmonition) lines[index] = content.replace(ADMONITION, '').trimStart();
    else if (content.startsWith('.. ')) dropDirective(lines, index);
    else if (content.startsWith('#. ')) lines[index] = line.replace('#.', '1.');
  }
  return lines
    .map((line) => (ADORNMENT.test(line) ? '' : line))
    .join('\n')
    .replace(/``[^`]{1,500}``|(?::([\w:-]{1,30}):)?`([^`]{1,500})`(_{0,2})/g, inlineText);
}

/** Code, comments and link targets, with everything indented under them. */
function dropDirective(lines: string[], first: number): void {
  const indent = (line = '') => (line === '' ? Number.POSITIVE_INFINITY : line.search(/\S/));
  let end = first + 1;
  while (end < lines.length && indent(lines[end]) > indent(lines[first])) end += 1;
  lines.fill('', first, end);
}

function inlineText(whole: string, role: string | undefined, content: string | undefined, link: string): string {
  if (content === undefined || (!role && !link)) return whole;
  const label = content.split('<')[0]?.replace(/ $/, '') || content;
  // An address on a line of its own must leave that line behind.
  const breaks = content.slice(label.length).replace(/[^\n]/g, '');
  if (role && REFERENCE_ROLE.test(role)) return `#${label}${breaks}`;
  return link || /^(?:ref|doc|user|pep|rfc)$/.test(role ?? '')
    ? label + breaks
    : `\`${label.replace(/^[~!.]+/, '')}\`${breaks}`;
}
