import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { ADMIN_TOKEN, testService } from '../support/service.ts';
import { APPLICATION, acmeProvider, webhookRoute } from '../verify/acme.ts';

export const READS_REMOVED_FIELD = webhookRoute('await db.plan.update({ id: plan.id, renewsAt: plan.renews_at });');

export const dependingOn = (dependencies) => ({ 'package.json': JSON.stringify({ dependencies }) });

/** A git repository with one commit on `main`. */
export function gitRepository(files) {
  const dir = temporaryFolder(files);
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: dir, stdio: 'pipe' }).toString();
  const write = (changed) => {
    for (const [file, text] of Object.entries(changed)) writeFileSync(path.join(dir, file), String(text));
  };
  const commit = (changed = {}) => {
    write(changed);
    git('add', '.');
    git('commit', '-m', 'A change');
  };
  git('init', '--initial-branch=main');
  commit();
  return { dir, git, write, commit };
}

/** A service on another machine that has compared acme 1.0.0 with 2.0.0, and a repository that subscribes to it. */
export async function subscribedRepository(files = {}) {
  const acme = await acmeProvider();
  const service = await testService({ env: { npm_config_registry: acme.env.npm_config_registry } });
  const source = await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  await service.settled(source.body.id);
  const [draft] = (await service.admin.get('/v1/changespecs')).body.items;
  const repository = gitRepository({ ...APPLICATION, ...READS_REMOVED_FIELD, ...files });
  const run = (args, env = {}) => headwater(args, { cwd: repository.dir, env: { ...acme.env, ...env } });
  const subscribed = await run(['subscribe', '--json'], { HEADWATER_URL: service.url, HEADWATER_TOKEN: ADMIN_TOKEN });
  await service.settled(source.body.id);
  return { ...repository, acme, service, draft, run, subscription: subscribed.json, sourceId: source.body.id };
}
