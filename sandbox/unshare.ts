// The same isolation as bubblewrap's, from the util-linux programs that every distribution has.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '../text/decode.ts';
import type { Backend, SandboxLaunch, ViewEntry } from './backend.ts';
import { isWithin } from './view.ts';

const DEVICES = ['/dev/null', '/dev/zero', '/dev/random', '/dev/urandom'];

/** A user namespace may not clear these, so a remount must repeat them. */
const LOCKED_FLAGS = /^(nosuid|nodev|noexec|noatime|nodiratime|relatime)$/;

interface Mount {
  path: string;
  flags: string[];
}

const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

function hostMounts(): Mount[] {
  const lines = decodeText(readFileSync('/proc/self/mountinfo')).trim().split('\n');
  return lines.map((line) => {
    const [, , , , point = '', options = ''] = line.split(' ');
    return {
      path: point.replace(/\\(\d{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8))),
      flags: options.split(',').filter((option) => LOCKED_FLAGS.test(option)),
    };
  });
}

/** Builds a new root in memory, moves into it, and gives up the privileges that could undo that. */
function setupScript({ cwd, view, workspace, scratchBytes }: SandboxLaunch): string {
  const root = path.join(workspace, 'scratch');
  const inside = (file: string) => quote(root + file);
  const mounts = hostMounts();
  const devices = DEVICES.map((device) => ({ path: device, folder: false, writable: true }));
  const shared = [...devices, ...view.shared];
  const folders = [...shared, ...view.links.map((link) => ({ ...link, folder: false }))].map((entry) =>
    entry.folder ? entry.path : path.dirname(entry.path),
  );
  // Read-only is a property of each mount, so those beneath a shared folder need it too.
  const readOnly = ({ path: top }: ViewEntry) => {
    const own = mounts.findLast((mount) => isWithin(top, mount.path));
    const beneath = mounts.filter((mount) => mount.path !== top && isWithin(mount.path, top));
    return [{ path: top, flags: own?.flags ?? [] }, ...beneath].map(
      (mount) => `mount -n -o ${['remount', 'bind', 'ro', ...mount.flags].join(',')} ${inside(mount.path)}`,
    );
  };
  return [
    'set -e',
    'PATH=/usr/sbin:/usr/bin:/sbin:/bin:/run/current-system/sw/bin',
    `mount -n -t tmpfs -o size=${scratchBytes},nosuid tmpfs ${inside('')}`,
    `mkdir -p ${[...new Set(['/proc', '/tmp', '/.empty', ...folders])].map(inside).join(' ')}`,
    ...[...shared.filter((entry) => !entry.folder), { path: '/.blank' }].map((entry) => `: > ${inside(entry.path)}`),
    ...view.links.map((link) => `ln -s ${quote(link.target)} ${inside(link.path)}`),
    ...shared.flatMap((entry) => [
      `mount -n --rbind ${quote(entry.path)} ${inside(entry.path)}`,
      ...(entry.writable ? [] : readOnly(entry)),
    ]),
    ...view.hidden.map(
      (entry) => `mount -n --bind ${inside(entry.folder ? '/.empty' : '/.blank')} ${inside(entry.path)}`,
    ),
    // Containers forbid a second /proc, and few programs need one. Likewise for the private loopback interface.
    `mount -n -t proc -o ro,nosuid,nodev,noexec proc ${inside('/proc')} 2>/dev/null || :`,
    'ip link set lo up 2>/dev/null || :',
    `cd ${inside('')}`,
    'pivot_root . .empty',
    'umount -n -l /.empty',
    `cd ${quote(cwd)}`,
    // The shell stays as process 1, which would otherwise make the child deaf to its own signals.
    `exec setpriv --no-new-privs --bounding-set=-all --inh-caps=-all /bin/sh -c '"$@"; exit' sh "$@"`,
  ].join('\n');
}

export const unshare: Backend = {
  isolation: {
    name: 'unshare',
    description: 'unshare (Linux namespaces)',
    files: true,
    network: true,
    operatingSystem: true,
  },
  supports: () => process.platform === 'linux',
  scratch: '/tmp',
  wrap(launch) {
    const namespaces = ['--map-root-user', '--mount', '--net', '--ipc', '--uts', '--pid', '--fork', '--kill-child'];
    // As a file, since with many hidden files it would be too long for one argument.
    const setup = path.join(launch.workspace, 'setup.sh');
    writeFileSync(setup, setupScript(launch));
    return ['setpriv', '--pdeathsig', 'KILL', 'unshare', ...namespaces, '/bin/sh', setup, ...launch.argv];
  },
};
