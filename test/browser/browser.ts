import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function executablePath() {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM_PATH ?? candidates.find((file) => existsSync(file));
  if (!found) throw new Error('These tests need Chromium on PATH, or named by CHROMIUM_PATH.');
  return found;
}

const browser = await chromium.launch({ executablePath: executablePath(), args: QUIET });
afterAll(() => browser.close());

/** A fresh tab. `trouble` collects script errors, dialogs, refusals by the page's policy and requests outside the site. */
export async function newTab({ site }, options = {}) {
  const context = await browser.newContext({ baseURL: site, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('dialog', (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && trouble.push(message.text()));
  page.on('request', (request) => !request.url().startsWith(site) && trouble.push(request.url()));
  return { page, trouble };
}

/** A tab at the review queue, signed in by a one-time link. */
export async function signedInTab(service, options = {}) {
  const tab = await newTab(service, options);
  await tab.page.goto((await service.admin.post('/v1/sign-in-links')).body.url);
  await tab.page.getByRole('button', { name: 'Sign in as admin' }).click();
  await tab.page.waitForURL('./');
  return tab;
}

/** Presses keys, of which the last leads to another page. */
export async function navigate(page, ...keys) {
  const loaded = page.waitForEvent('load');
  for (const key of keys) await page.keyboard.press(key);
  await loaded;
}

/** Presses a button that sends a form, and gives the notice of the page that follows. */
export async function send(page, name) {
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name, exact: true }).first().click()]);
  return (await page.locator('.notice').allTextContents()).join();
}

export const unfold = (page, title) => page.locator('summary', { hasText: title }).first().click();

/** The second click comes before the answer to the first. The driver would wait, so it is made inside the page. */
export async function doubleClick(page, { network }, name) {
  network.formDelayMs = 600;
  const loaded = page.waitForEvent('load');
  await page.getByRole('button', { name, exact: true }).evaluate((button) => {
    button.click();
    setTimeout(() => button.click(), 200);
  });
  await loaded;
  network.formDelayMs = 0;
}
