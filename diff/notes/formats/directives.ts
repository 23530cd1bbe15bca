// Rewrites the block syntax of other documentation platforms as MDX or plain Markdown, with the same line numbers.
import { marksHeading } from '../reading/marks.ts';

/** GitBook's `{% update … %}` and `{% endupdate %}`, and Markdoc's `{% /update %}`. */
const TAG = /^([ \t]*)\{% ?(end|\/)?([a-z])([\w-]{0,40})([^\n]{0,2000}?)%\}[ \t]*$/gm;
/** Docusaurus's `:::danger Title`, MkDocs's `!!! warning "Title"` or a titled callout, and the start of what it holds. */
const ASIDE =
  /^([ \t]*)(?:(?::{3,}|!!!) ?[a-z]+\b([^\n]*)|(<(?:Callout|Aside|Admonition|Alert|Warning|Note)\s[^\n>]*>)[ \t]*)(\n(?:[ \t]*\n)?)([ \t]*)/gm;
const ASIDE_END = /^[ \t]*:{3,}[ \t]*$/gm;
const MARK = 'Breaking change: ';

export function withoutDirectives(text: string): string {
  return text.replace(TAG, asComponent).replace(ASIDE, asLeadIn).replace(ASIDE_END, '');
}

function asComponent(_: string, indent: string, end: string | undefined, initial: string, ...rest: string[]): string {
  const [name = '', attributes = ''] = rest;
  return `${indent}<${end ? '/' : ''}${initial.toUpperCase()}${name.replaceAll('-', '')}${attributes.trimEnd()}>`;
}

/** An aside that its title calls breaking passes the mark to its list, or to its first paragraph. */
function asLeadIn(whole: string, ...match: [string, string, string, string, string, number, string]): string {
  const [indent, title = '', tag = '', breaks, inner, offset, text] = match;
  const isMarked = marksHeading(title + tag);
  const opensList = /^[-*+] /.test(text.slice(offset + whole.length, offset + whole.length + 2));
  if (opensList) return `${indent}${tag}${isMarked ? MARK : title}${breaks}${inner}`;
  // MkDocs indents what an aside holds, which Markdown would take for code.
  return `${indent}${tag}${isMarked ? '' : title}${breaks}${indent}${isMarked ? MARK : ''}`;
}
