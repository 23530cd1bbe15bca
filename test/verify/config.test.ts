import { expect, test } from 'vitest';
import { readRepositoryConfig } from '../../checkout/config.ts';
import { temporaryFolder } from '../support/folders.ts';

const read = (text) => readRepositoryConfig(temporaryFolder(text === undefined ? {} : { 'headwater.yaml': text }));

test.each([undefined, '', '# nothing yet\n'])('a missing or empty file is an empty config: %j', async (text) => {
  expect(await read(text)).toEqual({});
});

test('reads a file with a byte order mark and CRLF, and keeps dates as text', async () => {
  expect(await read('\ufeffwebhookVersions:\r\n  acme: 2024-06-20 \r\n')).toEqual({
    webhookVersions: { acme: '2024-06-20' },
  });
});

test.each([
  ['allowUnisolated: true', /allowUnisolated/],
  ['standIns: { db: ../outside.ts }', /inside the repository/],
  ['snoozes: [{ reason: later, until: 2030-01-01 }]', /must name a spec or a change/],
  ['server: [', /Cannot read .*headwater\.yaml/],
])('refuses %s', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
