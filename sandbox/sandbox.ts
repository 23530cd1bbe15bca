import { HeadwaterError } from '../platform/errors.ts';
import type { Backend, Isolation, SandboxRuntime } from './backend.ts';
import { BACKENDS, unconfined } from './backends.ts';
import { Sandbox } from './run.ts';

export type { Sandbox };

export interface SandboxOptions {
  runtime: SandboxRuntime;
  /** The user agreed to run code where files or the network cannot be isolated. */
  consent?: boolean;
  /** For code that nobody has read, such as a model's patch. Consent does not lift it. */
  requireOperatingSystem?: boolean;
  /** Those to choose from, strongest first. */
  backends?: Backend[];
}

const probes = new Map<Backend, Promise<string | undefined>>();

/** Why a back end does not work here. Being installed is not enough: kernels and containers forbid namespaces. */
async function probe(backend: Backend): Promise<string | undefined> {
  const argv = backend.supports('other') ? ['/bin/sh', '-c', 'echo ready'] : [process.execPath, '-p', '"ready"'];
  const { stdout, stderr } = await new Sandbox(backend).run({ argv });
  if (stdout.trim() === 'ready') return undefined;
  return /not found/.test(stderr) ? 'not installed' : (stderr.trim().split('\n')[0] ?? '');
}

async function strongest(
  runtime: SandboxRuntime,
  backends: Backend[],
): Promise<{ backend: Backend; failures: string[] }> {
  const failures: string[] = [];
  for (const backend of backends.filter((candidate) => candidate.supports(runtime))) {
    if (!probes.has(backend)) probes.set(backend, probe(backend));
    const failure = await probes.get(backend);
    if (failure === undefined) return { backend, failures };
    failures.push(`${backend.isolation.name}: ${failure}`);
  }
  return { backend: unconfined, failures };
}

/** The strongest isolation that works on this machine for a runtime. */
export async function availableIsolation(runtime: SandboxRuntime, backends = BACKENDS): Promise<Isolation> {
  return (await strongest(runtime, backends)).backend.isolation;
}

const REMEDIES: Partial<Record<NodeJS.Platform, string>> = {
  linux:
    'Allow user namespaces (on Ubuntu 24.04: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0; ' +
    'in a container: a seccomp profile that permits them)',
  darwin: 'Run Headwater outside any other sandbox',
};

function refusal(isolation: Isolation, failures: string[], consentHelps: boolean): HeadwaterError {
  const open = [...(isolation.files ? [] : ['your files']), ...(isolation.network ? [] : ['the network'])];
  const problem = consentHelps
    ? `this machine cannot keep the repository's code from ${open.join(' and ')}`
    : 'this code needs isolation by the operating system, and this machine has none';
  const causes = failures.length > 0 ? ` (${failures.join('; ')})` : '';
  const remedy = REMEDIES[process.platform] ?? 'Use Linux, WSL 2 or macOS';
  const consent = consentHelps ? ', or pass --allow-unisolated if you trust the code' : '';
  return new HeadwaterError('unavailable', `Nothing was run: ${problem}${causes}. ${remedy}${consent}.`);
}

/** The strongest sandbox that works here. Throws where that is too weak and the user has not consented. */
export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { backend, failures } = await strongest(options.runtime, options.backends ?? BACKENDS);
  const { isolation } = backend;
  if (options.requireOperatingSystem && !isolation.operatingSystem) throw refusal(isolation, failures, false);
  if (!(isolation.files && isolation.network) && !options.consent) throw refusal(isolation, failures, true);
  return new Sandbox(backend);
}
