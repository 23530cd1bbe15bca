import type { Backend } from './backend.ts';
import { bubblewrap } from './bubblewrap.ts';
import { nodePermissions } from './node-permissions.ts';
import { sandboxExec } from './sandbox-exec.ts';
import { unshare } from './unshare.ts';

/** Still a child process with limits and an empty environment. */
export const unconfined: Backend = {
  isolation: { name: 'none', description: 'no isolation', files: false, network: false, operatingSystem: false },
  supports: () => true,
  wrap: ({ argv }) => argv,
};

/** Strongest first. */
export const BACKENDS: Backend[] = [bubblewrap, sandboxExec, unshare, nodePermissions];
