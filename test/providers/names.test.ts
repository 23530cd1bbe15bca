import { readdirSync, readFileSync } from 'node:fs';
import { parseSync } from 'oxc-parser';
import { expect, test } from 'vitest';
import { loadCatalog } from '../../providers/catalog.ts';

const NOT_SOURCE = /^(\.|node_modules$|dist$|coverage$|test$|bench$|docs$|templates$)/;

/** Where a provider's name means something else than a provider that is watched. */
const EXCEPTIONS: [names: RegExp, files: RegExp, reason: string][] = [
  [/^github$/, /^(?!(scan|verify|languages)\/)/, 'Headwater reads from GitHub and reports to it'],
  [/^(slack|discord)$/, /^(notify|schema|cli|api|store)\//, 'Headwater posts to these chats'],
  [/^(anthropic|openai)$/, /^(net\/model|cli)\//, 'Headwater asks these models'],
  [/^(stripe|openai|slack)$/, /^(cli|api\/web|watcher\/collectors)\//, 'help texts give an example'],
  [/^box$/, /^(api\/web|net\/github)\//, 'it is also a part of a page, and a term of cryptography'],
  [/./, /^(sandbox|net\/model)\/secrets\.ts$/, 'secrets are kept from code and models, whoever issued them'],
  [/^(netlify|vercel|aws)$/, /^checkout\//, 'a folder of build output has this name'],
  [/^aws$/, /^artifacts\//, 'Headwater stores artifacts there'],
  [/^(azure|gitlab)$/, /^(checkout|report|repository)\//, 'these also host code and run pipelines'],
  [/^(meta|linear|segment|zoom|replicate|monday)$/, /./, 'these are also ordinary words'],
  [/./, /^libraries\//, 'a library has a row of its own, whoever publishes it'],
];

function sourceFiles() {
  const folders = readdirSync('.', { withFileTypes: true }).filter(
    (it) => it.isDirectory() && !NOT_SOURCE.test(it.name),
  );
  return folders
    .flatMap(({ name }) => readdirSync(name, { recursive: true }).map((file) => `${name}/${file}`))
    .filter((file) => /\.(ts|py)$/.test(file));
}

function withoutComments(file, text) {
  if (file.endsWith('.py')) return text.replace(/"""[\s\S]*?"""|(?:^|\s)# .*/g, '');
  return parseSync(file, text).comments.reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + rest.slice(end),
    text,
  );
}

/** Finds the name as a word of any identifier: `acme` in `isAcmeEvent` and in `ACME_KEY`. */
function patternOf(id) {
  const name = id.replace(/^google-(?=gemini)/, '').replaceAll('-', '.?');
  const capitalised = name[0].toUpperCase() + name.slice(1);
  return new RegExp(`(?<![a-zA-Z])${name}(?![a-z])|${capitalised}(?![a-z])|(?<![A-Z])${name.toUpperCase()}(?![A-Z])`);
}

test('no code outside the catalog names one of its providers', async () => {
  const providers = (await loadCatalog()).providers.map(({ id }) => ({ id, pattern: patternOf(id) }));
  const files = sourceFiles();
  const named = files.flatMap((file) => {
    const text = readFileSync(file, 'utf8');
    const isExcepted = (id) => EXCEPTIONS.some(([names, where]) => names.test(id) && where.test(file));
    const suspects = providers.filter(({ id, pattern }) => !isExcepted(id) && pattern.test(text));
    const code = suspects.length > 0 ? withoutComments(file, text) : '';
    return suspects.filter(({ pattern }) => pattern.test(code)).map(({ id }) => `${file} names ${id}`);
  });
  expect(files).toContain('scan/scan.ts');
  expect(named).toEqual([]);
});
