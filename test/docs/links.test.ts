import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { workingTree } from '../../checkout/working-tree.ts';

const FILES = workingTree('.').paths.filter((file) => !file.startsWith('test/'));
const markdown = new MarkdownIt();

/** The anchor that GitHub gives a heading. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, '')
    .replaceAll(' ', '-');

function readPage(file) {
  const tokens = markdown.parse(readFileSync(file, 'utf8'), {});
  const headings = tokens.filter((_, index) => tokens[index - 1]?.type === 'heading_open');
  const inline = tokens.flatMap(({ children }) => children ?? []);
  return {
    anchors: headings.map(({ content }) => anchorOf(content)),
    links: inline.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []),
  };
}

const PAGES = new Map(FILES.filter((file) => file.endsWith('.md')).map((file) => [file, readPage(file)]));

function leadsSomewhere(file, anchor) {
  return existsSync(file) && (!anchor || PAGES.get(file)?.anchors.includes(anchor));
}

test('every relative link and anchor in a Markdown file exists', () => {
  expect(PAGES.get('README.md').links).toContain('docs/figures.md');
  const broken = [...PAGES].flatMap(([file, { links }]) =>
    links
      .filter((link) => {
        const [target, anchor] = link.split('#');
        const linked = target ? path.posix.join(path.posix.dirname(file), target) : file;
        return !/^\w+:/.test(link) && !leadsSomewhere(linked, anchor);
      })
      .map((link) => `${file}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('every page of docs/ that another file names exists', () => {
  const named = FILES.filter((file) => !/\.(png|gz)$/.test(file)).flatMap((file) => [
    ...readFileSync(file, 'utf8').matchAll(/(?<![\w/.-])(docs\/[\w/-]+\.md)(?:#([\w-]+))?/g),
  ]);
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter(([, file, anchor]) => !leadsSomewhere(file, anchor)).map(([text]) => text)).toEqual([]);
});
