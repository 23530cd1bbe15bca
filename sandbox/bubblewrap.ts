import path from 'node:path';
import type { Backend } from './backend.ts';

export const bubblewrap: Backend = {
  isolation: {
    name: 'bubblewrap',
    description: 'bubblewrap (Linux namespaces)',
    files: true,
    network: true,
    operatingSystem: true,
  },
  supports: () => process.platform === 'linux',
  scratch: '/tmp',
  wrap({ argv, cwd, view, workspace, scratchBytes }) {
    const options = [
      ['--unshare-all', '--die-with-parent', '--new-session'],
      ['--cap-drop', 'ALL'],
      ['--hostname', 'sandbox'],
      ['--proc', '/proc', '--remount-ro', '/proc'],
      ['--dev', '/dev'],
      ['--size', String(scratchBytes), '--tmpfs', '/tmp'],
      ...view.links.map((link) => ['--symlink', link.target, link.path]),
      ...view.shared.map((entry) => [entry.writable ? '--bind' : '--ro-bind', entry.path, entry.path]),
      ...view.hidden.map((entry) => [
        '--ro-bind',
        path.join(workspace, entry.folder ? 'scratch' : 'empty'),
        entry.path,
      ]),
      // Only now, since a shared folder may be under /dev/shm.
      ['--remount-ro', '/dev', '--remount-ro', '/'],
      ['--chdir', cwd],
    ];
    return ['bwrap', ...options.flat(), '--', ...argv];
  },
};
