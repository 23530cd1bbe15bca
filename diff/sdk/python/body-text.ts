// What can be told from the text of a docstring or a function's body.
import { truncate } from '../../../text/words.ts';
import { parseExpression, stringsOf } from './expression.ts';

const LEXEME = /#.*|"""[\s\S]*?(?<!\\)"""|'''[\s\S]*?(?<!\\)'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const DOCSTRING = /^[rRuU]?(?:"""([\s\S]*?)"""|'''([\s\S]*?)''')\s*/;
const NOTICE_LENGTH = 300;

/** Empties the docstrings that tell nothing, which are half of an SDK's bytes. Line numbers stay as they were. */
export function blankProse(text: string): string {
  return text.replace(LEXEME, (lexeme) => {
    const long = lexeme.length > 80 && (lexeme.startsWith('"""') || lexeme.startsWith("'''"));
    return long && !/deprecat|remov|Literal\[/i.test(lexeme) ? `"""${lexeme.replace(/[^\n]+/g, '')}"""` : lexeme;
  });
}

/** The notice of a docstring, at the start of `text`, that calls its own subject deprecated. */
export function noticeInDocstring(text: string): string | undefined {
  const [, double, single] = DOCSTRING.exec(text) ?? [];
  const docstring = double ?? single ?? '';
  const opening = /^\W{0,20}(?:deprecated\b|this \w+ (?:is|has been) (?:now )?deprecated)/i;
  const notice = opening.test(docstring) ? docstring : /^[ \t]*\.\. deprecated::([\s\S]*)/m.exec(docstring)?.[1];
  return notice === undefined ? undefined : oneLine(notice.trim().split(/\n\s*\n/)[0] ?? '');
}

/** The notice of a body that begins by issuing a deprecation warning. One under a condition is about something less. */
export function noticeInWarning(body: string): string | undefined {
  const call = /^(?:warnings\.)?warn\(([\s\S]{0,2000}?)DeprecationWarning/.exec(withoutDocstring(body));
  return call ? oneLine(stringsOf(parseExpression(call[1] ?? ''))[0] ?? '') : undefined;
}

function oneLine(notice: string): string {
  return truncate(notice.replace(/\s+/g, ' ').trim(), NOTICE_LENGTH);
}

/** Without comments, and with every string emptied. */
export function codeOfBody(body: string): string {
  return body.replace(LEXEME, (lexeme) => (lexeme.startsWith('#') ? '' : '""'));
}

export function withoutDocstring(body: string): string {
  return body.replace(DOCSTRING, '');
}

/** Whether a body has no way to end but its `raise`. */
export function alwaysRaises(body: string): boolean {
  if (!body.includes('raise')) return false;
  const code = codeOfBody(body);
  return /^\s*raise\b/m.test(code) && !/^\s*(?:async )?(?:return|yield|if|try|for|while|with|match|def)\b/m.test(code);
}

/** A bare `raise NotImplementedError` marks an abstract method, so the error must say that something is gone. */
export function refusesIn(body: string): boolean {
  return alwaysRaises(body) && /remov|deprecat|no longer|renamed|retired|migrat/i.test(withoutDocstring(body));
}

const VERB = 'get|post|put|patch|delete';
const PATH = String.raw`f?["'](/?[\w{][^"'\s]*)["']`;
/** `request("post", "/v1/x")`, `self._post("/x")`, and `request("v1/x", method="POST")`. */
const VERB_THEN_PATH = new RegExp(String.raw`["'](${VERB})["'],\s*(?:\w+=)?${PATH}`, 'i');
const VERB_AS_METHOD = new RegExp(String.raw`[._](${VERB})(?:_api_list)?\(\s*(?:\w+\(\s*)?(?=f?["']/)${PATH}`);
const PATH_THEN_VERB = new RegExp(String.raw`\(\s*${PATH},\s*(?:\w+=[\w.()]+,\s*)?(?:method=)?["'](${VERB})["']`, 'i');

/** The request that a generated method sends, where its verb and path are written out. */
export function operationIn(body: string): string | undefined {
  if (!body.includes('/')) return undefined;
  const direct = (VERB_THEN_PATH.exec(body) ?? VERB_AS_METHOD.exec(body))?.slice(1);
  const [verb, path] = direct ?? PATH_THEN_VERB.exec(body)?.slice(1).reverse() ?? [];
  if (!verb || !path?.includes('/')) return undefined;
  const template = path.replace(/\{(?:[\w.]+\()*(\w+)\)*\}/g, '{$1}').replace(/\?.*/, '');
  return `${verb.toUpperCase()} ${template.startsWith('/') ? '' : '/'}${template}`;
}

/** A stub's `...` hides what it does. Otherwise a request shows as a call of a client, of a base class or of a verb. */
export function maySend(body: string): boolean {
  const code = withoutDocstring(body);
  const sending =
    /(?:request|refresh|send|call|invoke|execute|fetch|post|put|patch|delete|create|retrieve|list)\w*\(|(?:client|api|http|session|transport)\w*(?:\.\w+)+\(|\bawait\b/i;
  return /^(?:\.\.\.|pass)?\s*$/.test(code) || sending.test(code);
}
