import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { visitor } from '../support/pages.ts';
import { serverProcess } from '../support/server-process.ts';

const aboutSigningIn = async ({ logged }) => {
  await expect.poll(() => logged.find(({ msg }) => /sign/i.test(msg))).toBeDefined();
  return logged.find(({ msg }) => /sign/i.test(msg));
};

test('serve and login each print a link that signs in', async () => {
  const server = await serverProcess();
  for (const link of [(await aboutSigningIn(server)).signIn, (await server.run(['login'])).stdout.trim()]) {
    const offer = await visitor(server.url).open(link.slice(server.url.length));
    expect((await offer.press(offer.$('button'))).text('h1')).toBe('Review');
  }
});

test('a server that others can reach writes no link to a log', async () => {
  const server = await serverProcess({ env: { HEADWATER_PUBLIC_URL: 'https://headwater.example' } });
  expect((await aboutSigningIn(server)).msg).toContain('login');
  expect((await server.run(['login', '--json'])).json.url).toMatch(/^https:\/\/headwater\.example\/sign-in\?code=/);
  expect(JSON.stringify(server.logged)).not.toContain('code=');
});

test('fleet prints a table, or one file that loads nothing', async () => {
  const server = await serverProcess();
  await server.subscribe({ repository: 'acme/<shop>' });
  expect((await server.run(['fleet'])).stdout).toMatch(/acme\/<shop> +never +not heard from/);
  const file = path.join(temporaryFolder(), 'fleet.html');
  await server.run(['fleet', '--html', file]);
  for (const page of [readFileSync(file, 'utf8'), (await server.run(['fleet', '--html'])).stdout]) {
    expect(page).toContain('acme/&lt;shop&gt;');
    expect(page).not.toMatch(/<script|href=|src=|url\(/);
  }
});
