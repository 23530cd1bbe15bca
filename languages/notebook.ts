// The code of a Jupyter notebook, kept at the offsets that it has in the notebook's JSON.

const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const CELL_PART = new RegExp(
  String.raw`"cell_type":\s*"(\w+)"|"source":\s*(\[(?:\s*${JSON_STRING},?)*\s*\]|${JSON_STRING})|${JSON_STRING}|[{}]`,
  'g',
);

/**
 * Undoes JSON's escapes in as many characters, with each quote right beside the text that it encloses. A line of code
 * ends in a carriage return, which is not counted as a line of the file.
 */
function unescaped(json: string): string {
  let isOpen = false;
  return json.slice(1, -1).replace(/(?:\\"){3}|\\\\(?:\\.|.)|\\./g, (sequence) => {
    if (sequence === '\\n') isOpen = false;
    if (sequence === '\\"') isOpen = !isOpen;
    if (sequence === '\\"') return isOpen ? ' "' : '" ';
    return (sequence === '\\n' ? '\r' : sequence === '\\"\\"\\"' ? '"""' : '').padEnd(sequence.length);
  });
}

const blanked = (text: string) => text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));

/** The source of each code cell as JSON, with its offset. A cell may give its type before its source or after it. */
function* codeCellsIn(json: string): Iterable<{ source: string; start: number }> {
  const open: { type?: string; source?: string; start?: number }[] = [];
  for (const { 0: whole, 1: type, 2: source, index } of json.matchAll(CELL_PART)) {
    const inner = open.at(-1) ?? {};
    if (type) inner.type = type;
    else if (source) Object.assign(inner, { source, start: index + whole.length - source.length });
    else if (whole === '{') open.push({});
    else if (whole === '}' && open.pop()?.type === 'code' && inner.source)
      yield { source: inner.source, start: inner.start ?? 0 };
  }
}

/** All but the source of code cells is blanked. */
export function codeOfNotebook(json: string): string {
  let code = '';
  for (const { source, start } of codeCellsIn(json)) {
    code += `${blanked(json.slice(code.length, start))}\r`;
    for (const line of source.matchAll(new RegExp(JSON_STRING, 'g'))) {
      code += blanked(json.slice(code.length, start + line.index + 1)) + unescaped(line[0]);
    }
  }
  return code === '' && !json.includes('"cell_type"') ? json : code;
}
