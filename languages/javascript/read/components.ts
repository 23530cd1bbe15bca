// Vue, Svelte and Astro files, which keep their code inside markup.

const SCRIPT = /(?<=<script\b[^>]{0,200}>)[\s\S]*?(?=<\/script>)|(?<=^---\r?\n)[\s\S]*?(?=\n---)/g;

export function isComponent(file: string): boolean {
  return /\.(?:vue|svelte|astro)$/.test(file);
}

/** The text with all but its scripts blanked, so that offsets stay the same. */
export function scriptsOf(text: string): string {
  let code = '';
  for (const { 0: script, index } of text.matchAll(SCRIPT)) code = `${code.padEnd(index - 1)}\n${script}`;
  return code;
}

/** The text with its scripts, styles and comments blanked, so that offsets stay the same. */
export function markupOf(text: string): string {
  return text.replace(/^---\r?\n.*?\n---|<(script|style)\b.*?<\/\1>|<!--.*?-->/gs, (part) => ' '.repeat(part.length));
}
