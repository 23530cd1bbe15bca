// The sandboxed processes of one copy of the application: one for each language and set of SDKs.

import { type Language, languageOf } from '../../checkout/files.ts';
import { javascriptRunners } from '../../languages/javascript/run/launch.ts';
import type { Launch, LaunchRequest } from '../../languages/launch.ts';
import type { Probe } from '../../languages/protocol.ts';
import { openSandbox } from '../../sandbox/sandbox.ts';
import type { Plan, Resources } from './plan.ts';
import { Runner } from './session.ts';

const DEFAULT_SECONDS = 15;

const LAUNCHERS: Record<Language, (request: LaunchRequest) => Promise<Launch>> = {
  javascript: javascriptRunners,
  python: async (request) => (await import('../../languages/python/run/launch.ts')).pythonRunners(request),
};

export interface Sides {
  launch: Launch;
  old: Runner;
  new: Runner;
}

export class Runners {
  readonly isolation = new Set<string>();
  private readonly launched = new Map<string, Promise<Sides>>();
  private readonly all = new Map<string, Runner>();

  constructor(
    private readonly plan: Plan,
    private readonly resources: Resources,
    private readonly root: string,
    private readonly probes: Probe[],
  ) {}

  sides(language: Language, installed: boolean): Promise<Sides> {
    const key = `${language} ${installed}`;
    const sides = this.launched.get(key) ?? this.launch(language, installed);
    this.launched.set(key, sides);
    return sides;
  }

  private async launch(language: Language, installed: boolean): Promise<Sides> {
    const { plan, resources, root, probes } = this;
    const { allowUnisolated: consent, requireOperatingSystem, seconds = DEFAULT_SECONDS } = resources;
    const sandbox = await openSandbox({ language, consent, requireOperatingSystem });
    this.isolation.add(sandbox.isolation.description);
    const files = plan.sites.map(({ file }) => file).filter((file) => languageOf(file) === language);
    const { spec, catalog: provider, inventory, config } = plan;
    const launch = await LAUNCHERS[language]({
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
    return { launch, old: runner('old'), new: runner('new') };
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.launched.values());
    await Promise.all([...this.all.values()].map((runner) => runner.close()));
  }
}
