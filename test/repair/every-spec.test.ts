import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { repositoryRepairSchema } from '../../schema/repair.ts';
import { headwater } from '../support/cli.ts';
import { faultyServer } from '../support/collector.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';

const NOTICES = `# Deprecations

## 2024-01-10: Older models

| Shutdown date | Model | Recommended replacement |
| --- | --- | --- |
| 2024-06-01 | \`quill-1-mini\` | \`quill-4\` |
`;

const APPLICATION = `import { send } from 'post';
import { draw } from 'easel';
export const ask = () => fetch('https://api.quill.test/v1/chat', { body: JSON.stringify({ model: 'quill-1-mini' }) });
export const mail = () => send({ reply_to: 'a' });
export const picture = () => draw();
`;

test('with no spec it repairs what check finds, and leaves out an upgrade that it cannot finish', async () => {
  const site = await faultyServer((_, response) => response.end(NOTICES));
  const registry = await npmRegistry();
  const publish = (name, version, types) => registry.publish(name, version, { 'index.d.ts': types, 'index.js': '' });
  publish('post', '1.0.0', 'export declare function send(mail: { reply_to?: string }): void;');
  publish('post', '2.0.0', 'export declare function send(mail: { replyTo?: string }): void;');
  publish('easel', '1.0.0', 'export declare function draw(): void;');
  publish('easel', '2.0.0', 'export declare const canvas: string;');
  const sdk = (name) => JSON.stringify({ name, packages: [{ ecosystem: 'npm', name }] });
  const sources = [{ kind: 'notes', location: `${site.url}/deprecations.md` }];
  const data = temporaryFolder({
    'providers/quill.yaml': JSON.stringify({ name: 'Quill', hosts: ['api.quill.test'], sources }),
    'providers/post.yaml': sdk('post'),
    'providers/easel.yaml': sdk('easel'),
  });
  const cwd = temporaryFolder({
    'package.json': '{ "dependencies": { "post": "1.0.0", "easel": "1.0.0" } }\n',
    'app.js': APPLICATION,
  });
  const env = {
    ...registry.env,
    HEADWATER_DATA: data,
    HEADWATER_CACHE: temporaryFolder(),
    HEADWATER_ALLOW_HOSTS: '127.0.0.1',
  };
  const read = (file) => readFileSync(path.join(cwd, file), 'utf8');

  const { json, code } = await headwater(['repair', '--apply-unverified', '--json'], { cwd, env });
  expect(repositoryRepairSchema.parse(json)).toMatchObject({
    repairs: [{ title: 'Replace reply_to with replyTo' }],
    suggestions: [
      { title: 'Replace quill-1-mini with quill-4', applied: true, patch: expect.stringContaining('replyTo') },
    ],
    postponed: [{ spec: { provider: 'easel' } }],
  });
  expect([code, read('package.json')]).toEqual([1, '{ "dependencies": { "post": "2.0.0", "easel": "1.0.0" } }\n']);
  expect(read('app.js')).toBe(APPLICATION.replace('quill-1-mini', 'quill-4').replace('reply_to', 'replyTo'));

  const id = json.postponed[0].spec.id.slice(0, 8);
  const fromElsewhere = await headwater(['repair', cwd], { env });
  expect(fromElsewhere.stdout).toContain(`repair ${cwd} --spec ${id}`);
  const brief = await headwater(['repair', '--spec', id, '--brief'], { cwd, env });
  expect(brief.code).toBe(1);
  expect(brief.stdout).toMatch(new RegExp(`^# .*- \\[ \\] \`app.js:2\`.*function draw.* repair --spec ${id}\n`, 's'));
});

test('a source that cannot be read is named, and nothing says that all is clear', async () => {
  const site = await faultyServer((_, response) => response.writeHead(404).end());
  const sources = [{ kind: 'notes', location: `${site.url}/deprecations.md` }];
  const provider = JSON.stringify({ name: 'Quill', hosts: ['api.quill.test'], sources });
  const env = {
    HEADWATER_DATA: temporaryFolder({ 'providers/quill.yaml': provider }),
    HEADWATER_CACHE: temporaryFolder(),
    HEADWATER_ALLOW_HOSTS: '127.0.0.1',
  };
  const cwd = temporaryFolder({ 'app.js': "fetch('https://api.quill.test/v1/chat');\n" });
  for (const flags of [[], ['--brief']]) {
    const { code, stdout } = await headwater(['repair', ...flags], { cwd, env });
    expect([code, stdout]).toEqual([4, expect.stringMatching(/in what could be checked.*Not checked.*quill/s)]);
  }
});
