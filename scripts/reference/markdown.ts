// The pieces of Markdown that every generated page is made of.

/** A page that says where it comes from, so that nobody edits it by hand. */
export function generatedPage(title: string, source: string, blocks: string[]): string {
  const origin = `<!-- Generated from ${source} by \`npm run generate\`. -->`;
  return `${[`# ${title}`, origin, ...blocks].join('\n\n')}\n`;
}

export function referenceTable([heading = [], ...rows]: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heading, heading.map(() => '---'), ...rows].map(line).join('\n');
}

export const codeList = (names: readonly unknown[]) => names.map((name) => `\`${name}\``).join(', ');
