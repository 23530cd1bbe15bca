import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { BACKENDS, unconfined } from '../../sandbox/backends.ts';
import { availableIsolation, openSandbox } from '../../sandbox/sandbox.ts';
import { temporaryFolder } from '../support/folders.ts';
import { loopbackServer } from '../support/loopback.ts';

const ATTEMPT = `const fs = require('node:fs');
const attempt = (action) => { try { return String(action()); } catch { return ''; } };`;

for (const backend of [...BACKENDS, unconfined]) {
  const { name, files, network, operatingSystem } = backend.isolation;
  const works = (await availableIsolation('node', [backend])).name === name;

  async function run(script, request = {}) {
    const sandbox = await openSandbox({ runtime: 'node', consent: true, backends: [backend] });
    return sandbox.run({ argv: [process.execPath, '-e', `${ATTEMPT}\n${script}`], ...request });
  }

  describe.runIf(works)(name, () => {
    test('passes input in, and output and the exit code out', async () => {
      const script = `process.stdin.on('data', (text) => {
        console.log('got ' + text); console.error('err'); process.exitCode = 7; });`;
      expect(await run(script, { input: 'é' })).toEqual({ code: 7, stdout: 'got é\n', stderr: 'err\n' });
    });

    test('converses with a child until it is killed', async () => {
      const sandbox = await openSandbox({ runtime: 'node', consent: true, backends: [backend] });
      const session = sandbox.start({ argv: [process.execPath, '-e', 'process.stdin.pipe(process.stdout)'] });
      session.stdin.write('echo');
      expect(String(await once(session.stdout, 'data'))).toBe('echo');
      session.kill();
      expect((await session.ended).code).not.toBe(0);
    });

    test('inherits no environment', async () => {
      vi.stubEnv('HEADWATER_TEST_SECRET', 'kept-out');
      const { stdout } = await run('console.log(JSON.stringify(process.env))', { env: { GIVEN: 'a b' } });
      vi.unstubAllEnvs();
      expect(stdout).not.toContain('kept-out');
      expect(JSON.parse(stdout)).toMatchObject({ GIVEN: 'a b', TZ: 'UTC' });
      expect(JSON.parse(stdout).HOME).not.toBe(process.env.HOME);
    });

    test('gives each run an empty scratch folder', async () => {
      const script = `const note = process.env.TMPDIR + '/note';
        console.log(fs.existsSync(note)); fs.writeFileSync(note, 'x'); console.log(fs.existsSync(note));`;
      expect([(await run(script)).stdout, (await run(script)).stdout]).toEqual(['false\ntrue\n', 'false\ntrue\n']);
    });

    test('ends an endless loop', async () => {
      expect(await run('for (;;);', { limits: { seconds: 0.5 } })).toMatchObject({ exceeded: 'time' });
    });

    test('ends endless allocation', async () => {
      const script = 'const kept = []; for (;;) kept.push(Buffer.alloc(1 << 22, 1));';
      expect((await run(script, { limits: { megabytes: 100 } })).exceeded).toBe('memory');
    });

    test('cuts a flood of output', async () => {
      const script = "for (;;) attempt(() => fs.writeSync(1, 'x'.repeat(1000)));";
      const { exceeded, stdout } = await run(script, { limits: { outputBytes: 5000 } });
      expect([exceeded, stdout.length]).toEqual(['output', 5000]);
    });

    test.runIf(files)('keeps the repository read-only and other folders out of reach', async () => {
      const base = temporaryFolder({ "it's a repo/app.js": 'code', 'elsewhere/notes.txt': 'private' });
      const repository = path.join(base, "it's a repo");
      const script = `for (const file of ['app.js', 'new.js', '../elsewhere/new.js']) attempt(() => fs.writeFileSync(file, 'x'));
        console.log(attempt(() => fs.readFileSync('app.js')) + attempt(() => fs.readFileSync('../elsewhere/notes.txt')));`;
      expect((await run(script, { cwd: repository, readable: [repository] })).stdout).toBe('code\n');
      expect([readdirSync(repository), readdirSync(path.join(base, 'elsewhere'))]).toEqual([['app.js'], ['notes.txt']]);
    });

    test.runIf(files)('hides secret files, but not their templates', async () => {
      const secrets = ['.env', 'apps/web/.env.local', '.npmrc', '.git/config', 'deploy/server.key', 'shared/values'];
      const repository = temporaryFolder({
        ...Object.fromEntries(secrets.map((file) => [file, 'secret'])),
        '.env.example': 'template',
      });
      symlinkSync('shared/values', path.join(repository, '.env.production'));
      const names = JSON.stringify([...secrets, '.env.production', '.env.example']);
      const script = `console.log(${names}.map((file) => attempt(() => fs.readFileSync(file))).join(''))`;
      expect((await run(script, { cwd: repository, readable: [repository] })).stdout).toBe('template\n');
    });

    test.runIf(files)('hides a home folder that lies inside the repository', async () => {
      const repository = temporaryFolder({ 'home/notes.txt': 'private', 'app.js': 'code' });
      vi.stubEnv('HOME', path.join(repository, 'home'));
      const script =
        "console.log(['home/notes.txt', 'app.js'].map((file) => attempt(() => fs.readFileSync(file))).join(''))";
      const { stdout } = await run(script, { cwd: repository, readable: [repository] });
      vi.unstubAllEnvs();
      expect(stdout).toBe('code\n');
    });

    test.runIf(operatingSystem)('ends a child that starts too many processes', async () => {
      const script = "for (let i = 0; i < 12; i++) require('node:child_process').spawn('sleep', ['20'])";
      expect((await run(script, { limits: { processes: 10 } })).exceeded).toBe('processes');
    });

    test('lets a writable copy be written', async () => {
      const copy = temporaryFolder();
      await run("fs.writeFileSync('built.js', 'x')", { cwd: copy, writable: [copy] });
      expect(readFileSync(path.join(copy, 'built.js'), 'utf8')).toBe('x');
    });

    test('reaches a loopback listener only if it says that the network is open', async () => {
      let requests = 0;
      const origin = await loopbackServer((_, response) => response.end(String(++requests)));
      const script = `require('node:http').get('${origin}', () => process.exit()).on('error', () => {});`;
      await run(script);
      expect(requests).toBe(network ? 0 : 1);
    });

    test.runIf(existsSync('/dev/shm'))('reads a repository that is in memory', async () => {
      const folder = temporaryFolder({ 'app.js': 'code' }, '/dev/shm');
      const { stdout } = await run("console.log(fs.readFileSync('app.js', 'utf8'))", {
        cwd: folder,
        readable: [folder],
      });
      expect(stdout).toBe('code\n');
    });

    test.runIf(operatingSystem)('follows a symbolic link to the repository', async () => {
      const base = temporaryFolder({ 'real/app.js': 'code' });
      symlinkSync('real', path.join(base, 'link'));
      const script = `console.log(fs.readFileSync(${JSON.stringify(path.join(base, 'link/app.js'))}, 'utf8'))`;
      expect((await run(script, { readable: [path.join(base, 'link')] })).stdout).toBe('code\n');
    });

    test.skipIf(name === 'node-permissions')('leaves no process behind', async () => {
      const copy = temporaryFolder();
      const script = `require('node:child_process').spawn('/bin/sh', ['-c', 'sleep 0.5; : > late'], { stdio: 'ignore' }).unref()`;
      expect((await run(script, { cwd: copy, writable: [copy] })).code).toBe(0);
      await sleep(900);
      expect(existsSync(path.join(copy, 'late'))).toBe(false);
    });
  });
}
