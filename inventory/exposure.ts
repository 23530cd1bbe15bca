// When a change reaches a line of code: now, on a date, on an upgrade, or at a time that the repository cannot tell.

import { ecosystemOf } from '../languages/languages.ts';
import { stringAtPath } from '../languages/manifest-reader.ts';
import { packageAt, sdksAt, workspaceOf } from '../languages/packages.ts';
import type { Place } from '../languages/places.ts';
import { apiVersionOf, firstSending, lastWithout } from '../languages/versions.ts';
import { packageKey } from '../providers/package-names.ts';
import type { Origin, Site } from '../scan/site.ts';
import type { Change, ChangeSpec } from '../schema/changespec.ts';
import type { ClientUse, ExposureConfig, Inventory, VersionPin } from './inventory.ts';
import { agreed, apiVersionStanding, packageStanding, type Standing, type VersionStep } from './standing.ts';
import { providerOf } from './uses.ts';

export type { Standing };

type Client = ClientUse & Partial<VersionPin>;

interface Case {
  spec: ChangeSpec;
  inventory: Inventory;
  /** The catalog's id where the repository has the provider, and otherwise the spec's. */
  provider: string;
  stated: { apiVersion?: string; webhookApiVersion?: string };
  origin: Origin;
}

/** `today` is YYYY-MM-DD. */
export function exposureOf(
  spec: ChangeSpec,
  change: Change,
  site: Pick<Site, 'why'> | Place,
  inventory: Inventory,
  config: ExposureConfig,
  today: string,
): Standing {
  const provider = providerOf(spec, inventory)?.id ?? spec.provider;
  const statedIn = (versions = {}) => stringAtPath(versions, provider) ?? stringAtPath(versions, spec.provider);
  const stated = {
    apiVersion: statedIn(config.apiVersions),
    webhookApiVersion: statedIn(config.webhookVersions),
  };
  // For a value that was not traced, one known only by its type is the cautious guess: it may come from a call or a webhook.
  const origin: Origin =
    'why' in site
      ? site.why.origin
      : { kind: 'annotation', type: '', file: site.file, line: site.line, column: site.column };
  const facts = { spec, inventory, provider, stated, origin };
  const { sunsetOn, effectiveOn, action } = change;
  const inSdk = change.layer ? change.layer === 'sdk' : change.target.kind === 'symbol' && !!spec.appliesTo?.packages;
  const byVersion = action === 'deprecated' ? undefined : inSdk ? inPackage(facts) : onWire(facts);

  if (sunsetOn && sunsetOn <= today) return { exposure: 'now', reason: `It was retired on ${sunsetOn}.` };
  if (effectiveOn && effectiveOn > today && action !== 'deprecated' && byVersion?.exposure !== 'upgrade') {
    return { exposure: 'date', date: effectiveOn, reason: `The change takes effect on ${effectiveOn}.` };
  }
  if (byVersion?.exposure === 'now') return byVersion;
  if (sunsetOn) return { exposure: 'date', date: sunsetOn, reason: `It retires on ${sunsetOn}.` };
  if (byVersion) return byVersion;
  if (action !== 'deprecated') {
    return {
      exposure: 'now',
      reason: 'No version keeps the old behaviour, so no upgrade is needed to be affected.',
    };
  }
  return inSdk
    ? { exposure: 'upgrade', reason: 'It is deprecated, and works until a later release of the SDK removes it.' }
    : { exposure: 'unknown', reason: 'It is deprecated, and the provider has given no date for its end.' };
}

/** By the installed version of the spec's own package, where the site's language has that package. */
function byOwnPackage({ spec, inventory, origin }: Case): Standing | undefined {
  const steps = (spec.appliesTo?.packages ?? []).filter(({ ecosystem }) => ecosystem === ecosystemOf(origin.file));
  const imported = origin.kind === 'sdk' ? /^(?:@[^/]+\/)?[^/]+/.exec(origin.module)?.[0] : undefined;
  for (const step of steps) {
    const aliased = packageAt(inventory, step.ecosystem, imported ?? step.name, origin.file);
    const installed =
      aliased?.name === step.name ? aliased : packageAt(inventory, step.ecosystem, step.name, origin.file);
    if (installed) return packageStanding(installed, step);
  }
  return undefined;
}

function inPackage(facts: Case): Standing {
  const reason = `No manifest or lockfile says which release of the SDK ${facts.origin.file} gets.`;
  return byOwnPackage(facts) ?? { exposure: 'unknown', reason };
}

/** Undefined where nothing shields a caller from the change. */
function onWire(facts: Case): Standing | undefined {
  const { spec, origin, inventory, provider } = facts;
  const step = apiStepOf(facts);
  if (!step) {
    const [named] = spec.appliesTo?.packages ?? [];
    if (!named) return undefined;
    const reason = `${named.name} ${named.to} shows the change, but not when the API itself made it.`;
    const own = byOwnPackage(facts);
    const throughSdk = origin.kind !== 'http' && origin.kind !== 'webhook';
    return own && (throughSdk || own.exposure === 'now') ? own : { exposure: 'unknown', reason };
  }
  const webhooks = inventory.providers.find(({ id }) => id === provider)?.webhooks;
  if (origin.kind === 'webhook') return inWebhook(facts, step);
  const inCall = inRequest(facts, step);
  // A value that is known only by its type may have come from a call or from a webhook.
  const receives = webhooks?.versionedAtProvider && inventory.webhooks.some((use) => use.provider === provider);
  return origin.kind === 'annotation' && receives && inCall.exposure === 'upgrade' ? inWebhook(facts, step) : inCall;
}

/** The spec's own step in API versions, or the one that the catalog knows its packages to have taken. */
function apiStepOf({ spec, inventory, provider }: Case): VersionStep | undefined {
  if (spec.appliesTo?.apiVersion) return spec.appliesTo.apiVersion;
  const known = inventory.providers.find(({ id }) => id === provider)?.packages ?? [];
  for (const step of spec.appliesTo?.packages ?? []) {
    const sdk = known.find(
      ({ ecosystem, name }) => packageKey(ecosystem, name) === packageKey(step.ecosystem, step.name),
    );
    const [from, to] = [step.from, step.to].map((release) => sdk && release && apiVersionOf(sdk, release).sends);
    if (to && to !== from) return { to };
  }
  return undefined;
}

function inWebhook({ provider, stated }: Case, step: VersionStep): Standing {
  const version = stated.webhookApiVersion;
  if (version)
    return apiVersionStanding(version, step, `The config file says that webhooks use API version ${version}`);
  return {
    exposure: 'unknown',
    reason: `A webhook's API version is set at the provider, and the change is in force by ${step.to}; state webhookVersions.${provider} in headwater.yaml.`,
  };
}

function inRequest(facts: Case, step: VersionStep): Standing {
  const { inventory, provider, origin } = facts;
  const isRaw = origin.kind === 'http';
  const pins = inventory.pins.filter(({ via, forSdk }) => (isRaw ? via === 'header' || via === 'path' : forSdk));
  const clients = nearest([...pins, ...(isRaw ? [] : inventory.unpinnedClients)], facts);
  const unpinned = () => (!isRaw && bySdk(facts, step)) || byAccount(facts, step, 'Nothing pins the API version');
  const standings = clients.map((client) => {
    const place = `${client.file}:${client.line}`;
    if (client.version)
      return apiVersionStanding(client.version, step, `${place} pins ${provider}'s API version ${client.version}`);
    return client.via ? byAccount(facts, step, `${place} computes the API version`) : unpinned();
  });
  return agreed(standings) ?? unpinned();
}

/** The clients that a site may be using: that of its very call, else those of its file, else of its workspace, else of its language. */
function nearest(all: Client[], { inventory, provider, origin }: Case): Client[] {
  const own = all.filter(
    (client) => client.provider === provider && ecosystemOf(client.file) === ecosystemOf(origin.file),
  );
  const shared = own.filter((client) => client.shared);
  const workspace = workspaceOf(inventory, origin.file);
  const circles = [
    own.filter(({ file, callLine }) => file === origin.file && callLine === origin.line),
    own.filter(({ file, callLine }) => file === origin.file && callLine === undefined),
    shared.filter(({ file }) => workspaceOf(inventory, file) === workspace),
    shared,
  ];
  return circles.find((circle) => circle.length > 0) ?? [];
}

/** By the API version that the installed SDK sends. Undefined for an SDK that sends none, or is not known to. */
function bySdk(facts: Case, step: VersionStep): Standing | undefined {
  const { inventory, provider, origin } = facts;
  const found = sdksAt(inventory, provider, ecosystemOf(origin.file), origin.file).find(({ sdk }) => sdk.apiVersions);
  if (found?.installed.version && !apiVersionOf(found.sdk, found.installed.version).sends) return undefined;
  const own = byOwnPackage(facts);
  if (own || !found) return own;
  const to = firstSending(found.sdk, step.to);
  if (to) return packageStanding(found.installed, { from: lastWithout(found.sdk, step), to });
  const { name, version } = found.installed;
  if (!version || !(apiVersionOf(found.sdk, version).before || found.sdk.apiVersions?.[version])) return undefined;
  return { exposure: 'upgrade', reason: `${name} ${version} sends an API version before ${step.to}.` };
}

function byAccount({ provider, stated }: Case, step: VersionStep, cause: string): Standing {
  const version = stated.apiVersion;
  if (version)
    return apiVersionStanding(version, step, `The config file says that requests use API version ${version}`);
  return {
    exposure: 'unknown',
    reason: `${cause}, and the change is in force by ${step.to}; state apiVersions.${provider} in headwater.yaml.`,
  };
}
