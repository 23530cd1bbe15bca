// What every language must do, shown on the fixture in its folder.
import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readInventory } from '../../inventory/read.ts';
import { offsetOf, stringLiteralsIn } from '../../languages/code-text.ts';
import { isTestFile, LANGUAGES, languageOf, PACKAGE_SYSTEMS } from '../../languages/languages.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { ECOSYSTEMS } from '../../schema/vocabulary.ts';
import { scan } from '../scan/support.ts';

const fixtures = new Map();
for (const { id } of LANGUAGES) fixtures.set(id, (await import(`../../languages/${id}/fixture.ts`)).default);

const savedOnWindows = (files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replaceAll('\n', '\r\n')]));

test('the table has a row for each folder that holds a language', () => {
  const folders = readdirSync('languages').filter((name) => existsSync(`languages/${name}/language.ts`));
  expect(LANGUAGES.map(({ id }) => id).sort()).toEqual(folders.sort());
});

test('each ecosystem has one package system, and each extension one language', () => {
  expect(PACKAGE_SYSTEMS.map(({ ecosystem }) => ecosystem).sort()).toEqual([...ECOSYSTEMS].sort());
  const extensions = LANGUAGES.flatMap((language) => language.extensions);
  expect(extensions).toEqual([...new Set(extensions)]);
});

describe.each(LANGUAGES)('$name', (language) => {
  const { sdk, manifests, code, testFile, reading } = fixtures.get(language.id);
  const { ecosystem, versioning, loadManifests } = language.packages;
  const [[manifest, manifestText]] = Object.entries(manifests);
  const [[path, text]] = Object.entries(code);
  const catalog = createCatalog([{ id: 'acme', name: 'Acme', packages: [{ ecosystem, ...sdk }] }]);
  const inventoryOf = (files) =>
    readInventory({ paths: Object.keys(files).sort(), read: (file) => files[file] }, catalog);

  test('owns its files, and tells tests from the application', () => {
    for (const file of [...Object.keys(code), testFile]) expect(languageOf(file)).toBe(language);
    expect([path, testFile].map(isTestFile)).toEqual([false, true]);
  });

  test('has every part that its optional parts need', () => {
    const parts = [language.reading, language.loadExecutor, language.loadRewriter].map(Boolean);
    expect(parts).toEqual(parts.toSorted().reverse());
    expect(Boolean(reading)).toBe(Boolean(language.reading));
  });

  test.each([
    ['LF', manifests],
    ['CRLF', savedOnWindows(manifests)],
  ])('finds the installed version in manifests with %s line ends', async (_, files) => {
    expect(await inventoryOf(files)).toMatchObject({
      packages: [{ ecosystem, provider: 'acme', version: '1.2.0', workspace: '.', direct: true }],
      warnings: [],
    });
  });

  test('names a manifest that it cannot read', async () => {
    const conflicted = `<<<<<<< ours\n${manifestText}\n=======\n>>>>>>> theirs\n`;
    expect((await inventoryOf({ [manifest]: conflicted })).unread).toEqual([manifest]);
  });

  test('knows the SDK by its import where there is no manifest, and no import in a comment', async () => {
    const { providers, mentions } = await inventoryOf(code);
    expect(providers.map(({ id }) => id)).toEqual(['acme']);
    expect(mentions.join()).not.toContain('retired');
  });

  test('finds string literals at their offsets, and none in a comment', () => {
    const literals = [...stringLiteralsIn({ path, text, language })];
    expect(literals).toContainEqual({ text: 'acme-large', index: text.indexOf('acme-large') });
    expect(literals.map((literal) => literal.text)).not.toContain('acme-small');
  });

  test('orders versions by their numbers', () => {
    expect(['1.10.0', '2.0.0', '1.2.0'].sort(versioning.compare)).toEqual(['1.2.0', '1.10.0', '2.0.0']);
    expect(['1.2.0', 'latest'].map(versioning.isVersion)).toEqual([true, false]);
  });

  test.runIf(language.reading)('follows a value from the SDK through an import to the line that reads it', async () => {
    for (const files of [code, savedOnWindows(code)]) {
      expect(await scan(files)).toMatchObject({ sites: [{ ...reading.site, kind: 'read' }], gaps: [] });
    }
  });

  test.runIf(language.reading)('reports text that does not parse', async () => {
    const lower = await language.reading.loadLowering();
    expect(lower(path, text).error).toBeUndefined();
    expect(lower(path, reading.invalid).error).toMatchObject({ offset: expect.any(Number) });
  });

  test.runIf(language.loadExecutor)('finds the function around a line, with its parameters', async () => {
    const { file, line } = reading.site;
    const functions = (await language.loadExecutor()).functionsIn(file, code[file]);
    const around = functions.around(offsetOf(code[file], line, 6));
    expect(around).toMatchObject([{ name: 'renewal', parameters: [{ name: 'id' }] }]);
    expect(functions.at(around[0].offset)).toEqual(around[0]);
  });

  test.runIf(language.loadRewriter)('outlines a file for the checks of a patch', async () => {
    const { outline } = await language.loadRewriter();
    expect(await outline(path, text)).toMatchObject({ syntaxErrors: 0, packages: [sdk.module ?? sdk.name] });
    expect((await outline(reading.site.file, code[reading.site.file])).calls).toEqual(['retrieve']);
    expect((await outline(path, reading.invalid)).syntaxErrors).toBeGreaterThan(0);
  });

  test.runIf(language.loadRewriter)('raises a requirement so that the inventory reads the new release', async () => {
    const { upgrading } = await loadManifests();
    const [installed] = (await inventoryOf(manifests)).packages;
    expect(manifest).toMatch(upgrading.files);
    const [raised] = (await inventoryOf({ [manifest]: upgrading.raise(manifestText, installed, '2.0.0') })).packages;
    expect(raised.version ?? versioning.floor(raised.range)).toBe('2.0.0');
  });
});
