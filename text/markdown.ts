/** Others' text, without the control characters that could drive a terminal or reorder a line. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');
}

/** As `plain`, on one line. */
export function oneLine(text: string): string {
  return plain(text.replace(/\s+/g, ' ')).trim();
}

/** Others' text as Markdown text: code spans stay, and nothing else formats, links or mentions. */
export function markdownText(text: string): string {
  const inert = (prose: string) =>
    prose
      .replace(/[\\`*_[\]<>&|~!#$]/g, '\\$&')
      // GitHub finds mentions, references and bare links after it has undone escapes.
      .replace(/[@#]|:(?=\/\/)|\bwww(?=\.)|\bgh(?=-\d)/gi, '$&\u2060');
  return oneLine(text)
    .split(/((?<!`)`[^`|]+`(?!`))/)
    .map((part, index) => (index % 2 === 1 ? part : inert(part)))
    .join('')
    .replace(/^(\d+(?=[.)] )|(?=[-+=]))/, '$1\\');
}

/** A code span that its content cannot close. In a table, a bar needs escaping even there. */
export function markdownCode(text: string, { inTable = false } = {}): string {
  const code = inTable ? oneLine(text).replaceAll('|', '\\|') : oneLine(text);
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, gap] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return code && fence + gap + code + gap + fence;
}
