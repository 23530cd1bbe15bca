// Makes a commit that is HEAD with dist/ added, and prints its id. The Action, used at such a commit, builds nothing.
// No branch moves: push the commit under a tag.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';

const git = (args: string[], env = process.env) => execFileSync('git', args, { env, encoding: 'utf8' }).trim();

if (git(['status', '--porcelain']) !== '')
  throw new Error('Commit or stash your changes first: dist/ is built from them.');
const index = path.resolve(git(['rev-parse', '--git-path', 'release-index']));
const env = { ...process.env, GIT_INDEX_FILE: index };
git(['read-tree', 'HEAD'], env);
git(['add', '--force', 'dist'], env);
const tree = git(['write-tree'], env);
rmSync(index);
console.log(git(['commit-tree', tree, '-p', 'HEAD', '-m', 'Add the build']));
