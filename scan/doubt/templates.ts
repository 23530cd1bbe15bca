// Changed names in templates, whose many languages agree on how a field is read.
import { escapePattern } from '../../languages/code-text.ts';
import { TEMPLATE_EXTENSIONS } from '../../languages/template-extensions.ts';
import type { Repository } from '../modules/repository.ts';
import type { Unexplained } from './unexplained.ts';

export const TEMPLATE_FILE = new RegExp(
  String.raw`\.(?:${TEMPLATE_EXTENSIONS.join('|')}|mdx)$|(?:^|/)templates/.*\.(?:txt|xml|md|csv)$`,
);
/** `{{ … }}`, `{% … %}`, `<% … %>`, `${ … }` and `#{ … }`, a script, and an attribute that a framework binds. */
const CODE =
  /\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}|<%.{0,5000}?%>|[$#!]\{[^{}]{0,2000}\}|<script\b.*?<\/script>|\s(?:[:@*[(]|[vx]-|ng-)[\w.:)\]-]+="[^"]*"/gs;
const COMMENT = /<!--.*?-->|\{#.*?#\}|\{\{!.*?\}\}|<%#.*?%>|\{% comment %\}.*?\{% endcomment %\}/gs;
/** `for item in order.lines`, `#each lines as |item|` and `lines.forEach(item =>` give a value another name. */
const ALIASES = [
  /\b(?:for|each)\s*\(?(?:const |let |var )?(?<alias>\w+)(?:, *\w+)? (?:in|of) (?<path>[\w.]+)/g,
  /\b(?:set|with|assign|const|let|var) (?<alias>\w+) *= *(?<path>[\w.]+)/g,
  /(?<![\w.])(?<path>[\w.]+)(?: as \|?|\.(?:forEach|map)\((?:function *)?\(?)(?<alias>\w+)/g,
];
/** Handlebars and Mustache make the members of a section's value into plain names. */
const SECTION = /\{\{#(?:each |with )?([\w.]+)/g;

export function mentionsInTemplates(repository: Repository, names: readonly string[]): Unexplained[] {
  if (names.length === 0) return [];
  const anyName = new RegExp(`(?<![\\w$-])(?:${names.map(escapePattern).join('|')})(?![\\w$-])`, 'g');
  return repository.source.paths
    .filter((file) => TEMPLATE_FILE.test(file) && repository.text(file).search(anyName) >= 0)
    .flatMap((file) => mentionsIn(file, repository.text(file), anyName));
}

function codePatternOf(file: string): RegExp {
  if (file.endsWith('.mdx')) return /(?<!`)\{[^{}\n]*\}/g;
  // Pug has no delimiters around its code.
  return /\.(?:pug|jade)$/.test(file) ? /.+/g : CODE;
}

/** The template with all but its code blanked, so that offsets stay the same. */
export function codeInTemplate(file: string, source: string): string {
  const blank = (text: string) => text.replace(/[^\r\n]/g, ' ');
  const text = source.replace(COMMENT, blank);
  let code = '';
  for (const { 0: piece, index } of text.matchAll(codePatternOf(file)))
    code += blank(text.slice(code.length, index)) + piece;
  return code;
}

function mentionsIn(file: string, source: string, anyName: RegExp): Unexplained[] {
  const text = source.replace(COMMENT, (comment) => ' '.repeat(comment.length));
  const pieces = [...text.matchAll(codePatternOf(file))];
  const aliases = new Map(
    ALIASES.flatMap((pattern) => pieces.flatMap(([code]) => [...code.matchAll(pattern)])).map(({ groups }) => [
      groups?.alias,
      groups?.path ?? '',
    ]),
  );
  return pieces.flatMap(({ 0: code, index: offset }) =>
    [...code.matchAll(anyName)].flatMap(({ 0: name, index }): Unexplained[] => {
      const start = offset + index;
      const before = code.slice(Math.max(0, index - 200), index);
      const object = /([\w$][\w$.?[\]]*?)(?:\??\.|\[["']|\.get\(["'])$/.exec(before)?.[1];
      const isPlain = (object === undefined || object === 'this') && code.startsWith('{{') && !/["'|]\s*$/.test(before);
      const sections = isPlain ? [...text.slice(0, start).matchAll(SECTION)].map(([, path]) => path) : [];
      const written = sections.length > 0 ? sections.join('.') : (object ?? (isPlain ? '' : undefined));
      if (written === undefined) return [];
      const path: string[] = written.match(/[A-Za-z_$][\w$]*/g) ?? [];
      const span = { start, end: start + name.length };
      const meant = aliases.get(path[0])?.split('.');
      return [
        { name, at: { file, span, statement: span }, trails: [], path: meant ? [...meant, ...path.slice(1)] : path },
      ];
    }),
  );
}
