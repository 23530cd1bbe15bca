// Runs one scenario of one copy of the application, on one side of the change.

import type { PlannedArgument } from '../../languages/arguments.ts';
import type { Launch } from '../../languages/launch.ts';
import type { Argument, Ask, HttpRequest, RunResult, World } from '../../languages/protocol.ts';
import { envValue, NOW, standInValue } from '../../languages/world.ts';
import type { Change } from '../../schema/changespec.ts';
import type { ReportRun } from '../../schema/report.ts';
import type { PayloadShape } from '../payloads/generate.ts';
import type { PayloadPair } from '../payloads/pair.ts';
import { ProviderDouble } from '../payloads/provider.ts';
import { requestEffect } from '../payloads/requests.ts';
import { ANY_EVENT, APPLICATION_URL, secretFor, signedRequest } from '../payloads/webhook.ts';
import type { Behaviour } from '../verdict/differ.ts';
import type { Plan, Resources } from './plan.ts';
import { type Copy, Runners } from './runners.ts';
import type { Scenario } from './scenarios.ts';
import type { Setting } from './setting.ts';

/** A scenario with all that decides its payloads. Playing it again gives the same result. */
export interface RunInput {
  scenario: Scenario;
  setting: Setting;
  variant: ReportRun['variant'];
  keys: PayloadShape['keys'];
}

export interface ObservedRun extends Omit<RunResult, 'effects'>, Behaviour {
  provider: Pick<ProviderDouble, 'applied' | 'served' | 'source'>;
  launch: Launch;
}

const VARIANTS: Record<RunInput['variant'], Pick<PayloadShape, 'seed' | 'items'>> = {
  one: { seed: 0, items: 1 },
  many: { seed: 0, items: 3 },
  'held-back': { seed: 5, items: 1 },
};

function argumentOf(planned: PlannedArgument, provider: ProviderDouble, input: RunInput): Argument {
  const { name } = planned;
  switch (planned.kind) {
    case 'event':
      return {
        kind: 'value',
        name,
        type: 'Event',
        value: provider.event(input.setting.eventType ?? ANY_EVENT, input.scenario.owner),
      };
    case 'object': {
      const value = provider.object(planned.type);
      return { kind: 'value', name, type: planned.type, value: planned.inList ? [value] : value };
    }
    case 'record':
      return { kind: 'record', name, members: planned.members.map((member) => argumentOf(member, provider, input)) };
    default:
      return planned;
  }
}

export class Harness {
  readonly runners: Runners;

  constructor(
    readonly plan: Plan,
    resources: Resources,
    copy: Copy,
  ) {
    this.runners = new Runners(plan, resources, copy);
  }

  /** With `only`, the new side has that one change, to learn which of several is to blame. */
  async play(input: RunInput, side: keyof PayloadPair, only?: Change): Promise<ObservedRun> {
    const { scenario, setting } = input;
    const sides = await this.runners.sides(scenario.language, setting.installed === true);
    const sdk = side === 'next' && (!only || only.layer === 'sdk') ? 'new' : 'old';
    const provider = this.provider(input, side, only);
    const { branch, choices, middleware, secret = secretFor(this.plan.catalog?.webhooks) } = setting;
    const env = { ...this.plan.config.env, ...setting.env };
    const world: World = { branch, choices, env, secret, middleware, settings: this.plan.settings };
    const requests: [position: number, effect: Behaviour['effects'][number]][] = [];
    const answer = (ask: Ask) => {
      if (ask.ask === 'env') return { value: envValue(ask.name, world) };
      if (ask.ask === 'standIn') return { value: standInValue(ask.path, world) };
      if (ask.ask === 'module')
        return (
          sides.modules?.module(ask.specifier, ask.importer, sides.launch.folders?.[sdk] ?? {}) ?? {
            standIn: ask.specifier,
          }
        );
      if (!URL.canParse(ask.request.url)) return { status: 400, headers: {}, body: '' };
      const response = provider.answer(ask.request, ask.via);
      const call = ask.via && ask.given && { via: ask.via, given: ask.given };
      requests.unshift([ask.effectsSoFar, { ...requestEffect(ask.request), status: response.status, call }]);
      return response;
    };
    const request = this.request(input, provider, secret);
    const values = scenario.arguments.map((planned) => argumentOf(planned, provider, input));
    const result = await sides[sdk].run({ entry: scenario.entry, request, arguments: values, world, now: NOW }, answer);
    const effects: Behaviour['effects'] = [...result.effects];
    for (const [position, effect] of requests) effects.splice(position, 0, effect);
    return { ...result, effects, provider, launch: sides.launch };
  }

  private provider({ setting, variant, keys }: RunInput, side: keyof PayloadPair, only?: Change): ProviderDouble {
    const { plan } = this;
    const { values, sparse = false, added, snakeCase, wrapped, shortcuts, renamed } = setting;
    const { essential, lists, contract } = plan;
    const shape = { ...VARIANTS[variant], lists, values, keys, essential, sparse, examples: contract.examples };
    const changes = only ? [only] : plan.changes;
    const refusals = changes.filter((change) => plan.sites.some((site) => site.change === change));
    return new ProviderDouble(plan, {
      side,
      refusals,
      recipe: { shape, changes, added, snakeCase, wrapped, shortcuts, renamed },
    });
  }

  private request(
    { scenario, setting: { eventType, scheme } }: RunInput,
    provider: ProviderDouble,
    secret: string,
  ): HttpRequest {
    const url = `${APPLICATION_URL}/${scenario.route.replace(/^\//, '').replace(/[^\w/.-]/g, '')}`;
    if (eventType !== undefined) {
      const body = provider.event(eventType, scenario.owner);
      const webhooks = { ...this.plan.catalog?.webhooks, ...scheme };
      return signedRequest(webhooks, { body, eventType: provider.deliveredAs(eventType), secret, url, apiVersion: '' });
    }
    const headers = {
      'content-type': 'application/json',
      host: new URL(url).host,
      origin: APPLICATION_URL,
      authorization: `Bearer ${secret}`,
    };
    return { method: scenario.method, url, headers, body: JSON.stringify(scenario.body ?? {}) };
  }
}
