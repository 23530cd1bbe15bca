// The sandboxed processes of one copy of the application: one for each language and set of SDKs.

import type { FileSource } from '../../checkout/files.ts';
import type { Executor, ModuleServer } from '../../languages/language.ts';
import { languageOf } from '../../languages/languages.ts';
import type { Launch } from '../../languages/launch.ts';
import type { Probe } from '../../languages/protocol.ts';
import { openSandbox } from '../../sandbox/sandbox.ts';
import type { Plan, Resources } from './plan.ts';
import type { Scenario } from './scenarios.ts';
import { Runner } from './session.ts';

const DEFAULT_SECONDS = 15;

export interface Sides {
  launch: Launch;
  old: Runner;
  new: Runner;
  modules?: ModuleServer;
}

/** The application as it is, or with a patch. */
export interface Copy {
  root: string;
  source: FileSource;
  probes: Probe[];
  scenarios: Scenario[];
}

export class Runners {
  readonly isolation = new Set<string>();
  private readonly launched = new Map<string, Promise<Sides>>();
  private readonly moduleServers = new Map<string, ModuleServer | undefined>();
  private readonly all = new Map<string, Runner>();

  constructor(
    private readonly plan: Plan,
    private readonly resources: Resources,
    private readonly copy: Copy,
  ) {}

  sides(language: string, installed: boolean): Promise<Sides> {
    const key = `${language} ${installed}`;
    const sides = this.launched.get(key) ?? this.launch(language, installed);
    this.launched.set(key, sides);
    return sides;
  }

  private async launch(language: string, installed: boolean): Promise<Sides> {
    const { plan, resources } = this;
    const { root, probes } = this.copy;
    const executor = plan.executors.get(language);
    if (!executor) throw new Error(`The plan has no executor for ${language}.`);
    const { allowUnisolated: consent, requireOperatingSystem, seconds = DEFAULT_SECONDS } = resources;
    const sandbox = await openSandbox({ runtime: executor.runtime, consent, requireOperatingSystem });
    this.isolation.add(sandbox.isolation.description);
    const files = plan.sites.map(({ file }) => file).filter((file) => languageOf(file)?.id === language);
    const { spec, catalog: provider, inventory, config } = plan;
    const launch = await executor.launch({
      ...resources,
      root,
      spec,
      provider,
      inventory,
      files,
      sandbox,
      installed,
    });
    const runner = (side: 'old' | 'new') => {
      const key = JSON.stringify(launch[side]);
      const setup = { root, sdks: launch.folders?.[side] ?? {}, probes, standIns: config.standIns ?? {} };
      const shared = this.all.get(key) ?? new Runner(sandbox, launch[side], setup, seconds);
      this.all.set(key, shared);
      shared.start();
      return shared;
    };
    return { launch, old: runner('old'), new: runner('new'), modules: this.moduleServer(language, executor) };
  }

  /** One serves every set of SDKs, so that each file is compiled once. */
  private moduleServer(language: string, executor: Executor): ModuleServer | undefined {
    if (!this.moduleServers.has(language)) {
      const { root, source, probes, scenarios } = this.copy;
      const entries = scenarios.map(({ entry }) => entry);
      const essential = new Set([...this.plan.sites, ...entries].map(({ file }) => file));
      const instrumentation = { probes, entries, essential, standIns: this.plan.config.standIns ?? {} };
      this.moduleServers.set(language, executor.moduleServer?.(root, source, instrumentation));
    }
    return this.moduleServers.get(language);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.launched.values());
    await Promise.all([...this.all.values()].map((runner) => runner.close()));
  }
}
