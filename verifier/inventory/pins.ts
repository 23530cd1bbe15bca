// Finds the API versions that code asks for, in the ways that the catalog describes.
import type { ApiVersioning, Provider } from '../../schema/provider.ts';
import { type Code, escapePattern, lineBefore, matchesIn, placeOf } from './code-text.ts';
import type { ClientUse, VersionPin } from './inventory.ts';

/** A file's code, and where it imports the provider's SDK. */
export interface CodeUsing extends Code {
  importedAt: number[];
}

const VALUE = String.raw`[ \t]*(?:\n[ \t]*)?([^,;\n})]*)`;
/** These leave the choice to the SDK, or are a type and no value. */
const NO_VALUE = /^(?:null|undefined|None|string|str|Optional\[.*)?(?:\s+(?:as|\||=|\/\/|#).*)?$/;
const CALL_LOOK_BACK = 2000;

/** The pins of one provider in a repository's code, and its clients that have none. */
export function pinsOf(provider: Provider, versioning: ApiVersioning, files: CodeUsing[]) {
  const { form, header, options = [], attributes = [], pathPrefix } = versioning;
  const version = `${escapePattern(form).replaceAll('#', '\\d')}[\\w.-]*`;
  const anyOf = (names: string[]) => `(?:${names.map(escapePattern).join('|')})`;
  const ways: [VersionPin['via'], RegExp | false][] = [
    ['header', !!header && new RegExp(`\\b${header}(?:["']\\]?\\s*[:=,]|\\s*[:=])${VALUE}`, 'gi')],
    ['attribute', attributes.length > 0 && new RegExp(`\\.${anyOf(attributes)}\\s*=(?!=)${VALUE}`, 'g')],
    [
      'option',
      options.length > 0 && new RegExp(`(?<![.\\w])${anyOf(options)}(?:["']?\\s*:|=(?!=)|(?=\\s*[,}]))${VALUE}`, 'g'),
    ],
    [
      'path',
      !!pathPrefix && new RegExp(`${escapePattern(pathPrefix)}(${version}|\\$?\\{[^}\\n]*version[^}\\n]*\\})/`, 'gi'),
    ],
  ];
  const ownName = new RegExp(escapePattern(provider.id.replace(/.*-/, '')), 'i');
  const literal = new RegExp(`^["'\`]?(${version})(?:["'\`](?:\\s+(?:as|satisfies|//|#).*|\\s*)|$)$`);
  const constants = new Map<string, string | undefined>();
  const versionOf = (value: string, code: Code) => {
    const name = /^\$?\{?(?:\w+\.)*(\w+)\}?(?: as .*)?$/.exec(value)?.[1];
    if (literal.test(value) || !name || /\benv/.test(value)) return literal.exec(value)?.[1];
    if (!constants.has(name)) constants.set(name, constantIn(files, name, literal));
    return constantIn([code], name, literal) ?? constants.get(name);
  };

  const pins: VersionPin[] = [];
  const unpinnedClients: ClientUse[] = [];
  for (const code of files) {
    const namesProvider = code.importedAt.length > 0 || ownName.test(code.text);
    if (!namesProvider) continue;
    const bindings = code.importedAt.flatMap((index) => boundAt(code, index));
    const isOwn = (callee: string) => ownName.test(callee) || bindings.includes(callee.replace(/\..*/, ''));
    const exported = code.language === 'python' || /\bexport\b|\bexports\b/.test(code.text);
    const count = pins.length;
    for (const [via, pattern] of ways) {
      for (const { 0: whole, 1: written = '', index } of pattern ? matchesIn(code, pattern) : []) {
        const value = via === 'option' && /^\w+$/.test(whole.trim()) ? whole.trim() : written.trim();
        const found = NO_VALUE.test(value) ? undefined : versionOf(value, code);
        const callee =
          via === 'option' ? calleeAround(code.text, index) : /[\w$.]*$/.exec(lineBefore(code.text, index))?.[0];
        const belongs = {
          // Other SDKs have options of the same name, and a header may be named by an ordinary word.
          option: callee ? isOwn(callee) : found !== undefined && code.importedAt.length > 0,
          attribute: isOwn(callee ?? ''),
          header: found !== undefined || (whole.includes('-') && !NO_VALUE.test(value)),
          path: true,
        };
        if (NO_VALUE.test(value) || !belongs[via]) continue;
        const oneCall = via === 'option' && /\.[a-z_]\w*$/.test(callee ?? '');
        pins.push({
          provider: provider.id,
          version: found,
          via,
          shared: exported && !oneCall,
          ...placeOf(code, index),
        });
      }
    }
    if (pins.slice(count).some(({ via }) => via !== 'header')) continue;
    for (const { 1: name = '', index } of matchesIn(code, /\bnew ([\w$]+)\(/g)) {
      if (bindings.includes(name))
        unpinnedClients.push({ provider: provider.id, shared: exported, ...placeOf(code, index) });
    }
  }
  return { pins, unpinnedClients };
}

/** The names that an import statement binds. */
function boundAt({ text, language }: Code, index: number): string[] {
  const statement = language === 'python' ? text.slice(index, text.indexOf('\n', index)) : lineBefore(text, index);
  return statement.match(/[\w$]+/g) ?? [];
}

/** What is called by the nearest parenthesis that is still open at `index`. */
function calleeAround(text: string, index: number): string | undefined {
  let depth = 0;
  for (let at = index - 1; at >= Math.max(0, index - CALL_LOOK_BACK); at -= 1) {
    if (text[at] === ')') depth += 1;
    else if (text[at] === '(' && depth-- === 0) return /[\w$.]+(?:\([^()]*\))?$/.exec(lineBefore(text, at))?.[0];
  }
  return undefined;
}

/** The version that a constant of this name is given, if it is given only one. */
function constantIn(files: Code[], name: string, literal: RegExp): string | undefined {
  const assignment = new RegExp(`(?<![\\w.])${name}(?:: ?[\\w.]+)? ?[=:]${VALUE}`, 'g');
  const values = files
    .filter(({ text }) => text.includes(name))
    .flatMap((code) =>
      [...matchesIn(code, assignment)].flatMap(([, value = '']) => literal.exec(value.trim())?.[1] ?? []),
    );
  return new Set(values).size === 1 ? values[0] : undefined;
}
