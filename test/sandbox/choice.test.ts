import os from 'node:os';
import { expect, test } from 'vitest';
import { bubblewrap } from '../../sandbox/bubblewrap.ts';
import { nodePermissions } from '../../sandbox/node-permissions.ts';
import { availableIsolation, openSandbox } from '../../sandbox/sandbox.ts';

const missing = { ...bubblewrap, supports: () => true, wrap: () => ['headwater-no-such-launcher'] };
const backends = [missing, nodePermissions];

test('passes over a back end that does not work, and answers for each runtime', async () => {
  expect(await availableIsolation('node', backends)).toMatchObject({ name: 'node-permissions', files: true });
  expect(await availableIsolation('other', backends)).toMatchObject({ name: 'none', files: false, network: false });
});

test('refuses without consent, naming what is open, why, and the way out', async () => {
  await expect(openSandbox({ runtime: 'other', backends })).rejects.toThrow(
    /Nothing was run.*your files and the network \(bubblewrap: not installed\).*--allow-unisolated/,
  );
  expect((await openSandbox({ runtime: 'other', backends, consent: true })).isolation.name).toBe('none');
});

test('consent does not stand in for isolation by the operating system', async () => {
  const options = { runtime: 'node', backends, consent: true, requireOperatingSystem: true };
  await expect(openSandbox(options)).rejects.toThrow(/needs isolation by the operating system/);
});

test('never shares the whole home folder', async () => {
  const sandbox = await openSandbox({ runtime: 'other', consent: true });
  await expect(sandbox.run({ argv: ['true'], readable: [os.homedir()] })).rejects.toThrow(/Cannot share all of/);
});
