import { expect } from 'vitest';
import { workingTree } from '../../../checkout/working-tree.ts';
import { loadCatalog } from '../../../providers/catalog.ts';
import { scanRepository } from '../../../scan/scan.ts';
import { targetOfRetired } from '../../../specs/retired.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { specOf } from '../support.ts';

export const catalog = await loadCatalog();

/** A notice of one provider. A string is a retired value. */
export function noticeOf(provider, ...things) {
  const changes = things.map((thing, index) => {
    const { successor, sunsetOn = '2025-06-01', ...retired } = thing.what ? thing : { what: 'value', name: thing };
    return {
      id: `c${index}`,
      rule: 'notes-shutdown',
      severity: 'breaking',
      action: 'deprecated',
      target: targetOfRetired(retired),
      summary: 'It is retired.',
      sunsetOn,
      replacement: successor && { path: successor, cardinality: 'one' },
      evidence: [],
    };
  });
  return { ...specOf(changes), provider, source: { kind: 'notes', name: 'Retirements' } };
}

const dedent = (text) => text.replaceAll(`\n${/^\n( *)/.exec(text)?.[1] ?? ''}`, '\n').replace(/^\n/, '');

/** A line that ends in `← use` must be a site, one that ends in `← doubt` a gap, and no other line either. */
export async function expectUses(spec, files) {
  const texts = Object.entries(files).map(([file, text]) => [file, dedent(text)]);
  const dir = temporaryFolder(Object.fromEntries(texts.map(([file, text]) => [file, text.replace(/ *← \w+/g, '')])));
  const source = workingTree(dir);
  const { sites, gaps } = await scanRepository(dir, [spec], { catalog, source });
  const marked = texts.flatMap(([file, text]) =>
    text.split('\n').flatMap(
      (line, index) =>
        /← (\w+)$/
          .exec(line)
          ?.slice(1)
          .map((mark) => `${file}:${index + 1} ${mark}`) ?? [],
    ),
  );
  const found = [
    ...sites.map(({ file, line }) => `${file}:${line} use`),
    ...gaps.map(({ file, line }) => `${file}:${line} doubt`),
  ];
  expect([...new Set(found)].sort()).toEqual(marked.sort());
  return sites.map(({ file, name }) => source.read(file).slice(name.start, name.end));
}
