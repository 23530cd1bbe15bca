// The code of a Jupyter notebook, kept at the offsets that it has in the notebook's JSON.

const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const CELL_PART = new RegExp(
  String.raw`"cell_type":\s*"(\w+)"|"source":\s*(\[(?:\s*${JSON_STRING},?)*\s*\]|${JSON_STRING})`,
  'g',
);

/** Undoes JSON's escapes in as many characters, with each quote right beside the text that it encloses. */
function unescaped(json: string): string {
  let isOpen = false;
  return json.slice(1, -1).replace(/(?:\\"){3}|\\\\(?:\\.|.)|\\./g, (sequence) => {
    if (sequence === '\\n') isOpen = false;
    if (sequence === '\\"') isOpen = !isOpen;
    if (sequence === '\\"') return isOpen ? ' "' : '" ';
    return (sequence === '\\n' ? '\n' : sequence === '\\"\\"\\"' ? '"""' : '').padEnd(sequence.length);
  });
}

/** All but the source of code cells is blanked. */
export function codeOfNotebook(json: string): string {
  let code = '';
  let isCode = false;
  for (const { 0: whole, 1: type, 2: source, index } of json.matchAll(CELL_PART)) {
    if (type) isCode = type === 'code';
    if (!source || !isCode) continue;
    const start = index + whole.length - source.length;
    code += '\n';
    for (const line of source.matchAll(new RegExp(JSON_STRING, 'g'))) {
      code += ' '.repeat(start + line.index + 1 - code.length) + unescaped(line[0]);
    }
  }
  return code;
}
