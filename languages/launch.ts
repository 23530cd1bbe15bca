// What each language gives the orchestrator: how to start its runner on each side of the change.

import type { Upstreams } from '../net/upstreams.ts';
import type { RunRequest } from '../sandbox/run.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Provider } from '../schema/provider.ts';
import type { ReportRun } from '../schema/report.ts';
import type { Dependencies } from './packages.ts';

export interface LaunchRequest {
  root: string;
  spec: ChangeSpec;
  provider: Provider | undefined;
  inventory: Dependencies;
  /** The files that have sites. */
  files: string[];
  cacheFolder: string;
  upstreams: Upstreams;
  sandbox: Sandbox;
  /** Where a virtual environment is, when `root` is a copy without one. */
  installedIn?: string;
  /** Starts from the SDK that the repository has, and not from the spec's old version. */
  installed: boolean;
}

export interface Launch {
  old: RunRequest;
  new: RunRequest;
  /** The folder of each real SDK by its name, on each side. */
  folders?: Record<'old' | 'new', Record<string, string>>;
  sdks: ReportRun['sdks'];
  uncertain: string[];
  supply: string[];
  /** Changes to an SDK whose two versions were not at hand. */
  unproven: Set<string>;
}
