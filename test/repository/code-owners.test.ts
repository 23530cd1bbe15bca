import path from 'node:path';
import { expect, test } from 'vitest';
import { parseCodeOwners, readCodeOwners } from '../../checkout/code-owners.ts';
import { gitRepository } from './repository.ts';

const LINES = [
  '# The fallback',
  '*  @acme/all',
  '/app/\t@acme/web ana@example.com # a remark @nobody',
  'docs/* @acme/docs',
  '[Section] @acme/section',
  '/app/generated/',
  '/my\\ files/ @acme/files',
];

test.each([
  ['lib/a.ts', ['@acme/all']],
  ['app/api/route.ts', ['@acme/web', 'ana@example.com']],
  ['app/generated/a.ts', []],
  ['docs/a.md', ['@acme/docs']],
  ['docs/deep/a.md', ['@acme/all']],
  ['my files/a.ts', ['@acme/files']],
])('the owners of %s', (file, owners) => {
  for (const end of ['\n', '\r\n', '\r']) expect(parseCodeOwners(LINES.join(end))(file)).toEqual(owners);
});

test('a folder of a monorepo goes by the file at the root, with or without a byte order mark', () => {
  const { dir } = gitRepository({ '.github/CODEOWNERS': '\uFEFF/apps/shop/ @acme/shop', 'apps/shop/a.ts': '' });
  expect(readCodeOwners(path.join(dir, 'apps/shop'))('a.ts')).toEqual(['@acme/shop']);
});
