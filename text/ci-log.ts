// A CI runner obeys some of what a job prints. These keep others' text from being taken for its commands.

/** GitHub's form. The runner skips white space before it, and its comparison may skip invisible characters. */
const LINE_COMMAND = /^((?:[^\S\r\n\u2028\u2029\ufeff]|[\p{Cf}\x85])*:)(?=\p{Cf}*:)/gmu;
/** GitHub's older form, and those of Azure Pipelines and TeamCity, which count anywhere in a line. */
const INLINE_COMMAND = /##(?=\p{Cf}*(?:vso|teamcity)?\[)/giu;

/** With a space in whatever has the form of a command. */
export function inertInLog(text: string): string {
  return text.replace(LINE_COMMAND, '$1 ').replace(INLINE_COMMAND, '## ');
}

/** JSON with the same value, and nothing in the form of a command. */
export function inertJsonInLog(json: string): string {
  return json.replace(INLINE_COMMAND, '#\\u0023');
}

/** A page that shows the same. Its style sheet is not others' text, and has lines that start with `::`. */
export function inertHtmlInLog(page: string): string {
  const inert = (markup: string) => markup.replace(LINE_COMMAND, '$1&#8288;').replace(INLINE_COMMAND, '#&#35;');
  return page
    .split(/(<style[\s\S]*?<\/style>)/)
    .map((part, index) => (index % 2 === 1 ? part : inert(part)))
    .join('');
}
