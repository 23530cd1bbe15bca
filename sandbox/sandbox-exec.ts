import path from 'node:path';
import type { Backend, SandboxLaunch } from './backend.ts';

/**
 * What any program needs in order to start. Everything else, the network included, is denied by default,
 * and so is the sysctl that tells other processes' environments.
 */
const BASE_PROFILE = `(version 1)
(deny default)
(allow process-exec process-fork file-read-metadata)
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.version" "kern.hostname" "kern.argmax" "kern.maxfilesperproc" "kern.usrstack64" "vm.loadavg"))
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* file-map-executable (literal "/") (subpath "/System/Library") (subpath "/System/Volumes/Preboot/Cryptexes")
  (subpath "/Library/Apple") (subpath "/private/var/db/dyld") (subpath "/private/var/db/timezone") (subpath "/private/var/select")
  (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/zero"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))`;

/** Paths travel as parameters, so none can alter the profile. The last rule that matches wins. */
function profileArguments({ view }: SandboxLaunch, scratch: string): string[] {
  const [read, write] = ['allow file-read* file-map-executable', 'allow file-read* file-map-executable file-write*'];
  const rules = [
    ...view.shared.map((entry) => ({ rule: entry.writable ? write : read, path: entry.path })),
    { rule: write, path: scratch },
    ...view.hidden.map((entry) => ({ rule: 'deny file-read* file-write*', path: entry.path })),
  ];
  const profile = [BASE_PROFILE, ...rules.map(({ rule }, index) => `(${rule} (subpath (param "PATH${index}")))`)];
  return ['-p', profile.join('\n'), ...rules.flatMap((rule, index) => ['-D', `PATH${index}=${rule.path}`])];
}

export const sandboxExec: Backend = {
  isolation: {
    name: 'sandbox-exec',
    description: 'sandbox-exec (macOS Seatbelt)',
    files: true,
    network: true,
    operatingSystem: true,
  },
  supports: () => process.platform === 'darwin',
  wrap(launch) {
    const scratch = path.join(launch.workspace, 'scratch');
    return ['/usr/bin/sandbox-exec', ...profileArguments(launch, scratch), ...launch.argv];
  },
};
