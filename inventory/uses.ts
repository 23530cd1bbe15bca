import { escapePattern, hasWords } from '../languages/code-text.ts';
import { packageSystemOf } from '../languages/languages.ts';
import { providerSign } from '../languages/unparsed-code.ts';
import { normalName } from '../providers/package-names.ts';
import type { ScanResult } from '../scan/site.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Provider } from '../schema/provider.ts';
import type { Inventory } from './inventory.ts';

export type ProviderUse = { used: true } | { used: false; reason: string };

/** The repository's provider that a spec is about, whatever id the spec's author gave it. */
export function providerOf({ provider, appliesTo }: ChangeSpec, { providers }: Inventory): Provider | undefined {
  const hosts = serverHosts(appliesTo?.servers);
  const hasPackage = ({ packages }: Provider) =>
    packages.some(({ ecosystem, name }) =>
      appliesTo?.packages?.some(
        (named) => named.ecosystem === ecosystem && normalName(ecosystem, named.name) === normalName(ecosystem, name),
      ),
    );
  return (
    providers.find(({ id }) => id === provider) ??
    providers.find((found) => hasPackage(found) || found.hosts.some((host) => hosts.includes(host)))
  );
}

/** `https://{tenant}.example.com/v1` gives `*.example.com`. A relative server gives nothing. */
function serverHosts(servers: string[] = []): string[] {
  return servers.flatMap(
    (server) =>
      /\/\/([^/:]+)/
        .exec(server)?.[1]
        ?.replace(/\{[^}]*\}/g, '*')
        .toLowerCase() ?? [],
  );
}

/** Not used means shown not to apply. Any sign of the provider, or nothing to know it by, counts as use. */
export function usesProvider(spec: ChangeSpec, inventory: Inventory): ProviderUse {
  const { packages = [], servers } = spec.appliesTo ?? {};
  const modules = Object.keys(spec.reach?.modules ?? {});
  const hasPackage = packages.some(({ ecosystem, name }) =>
    inventory.packages.some((found) => found.ecosystem === ecosystem && found.name === normalName(ecosystem, name)),
  );
  const isImported = (name: string) => inventory.mentions.some((mention) => `${mention}.`.startsWith(`${name}.`));
  const provider = providerOf(spec, inventory);
  // The catalog's SDKs are in `packages` even when only imported, and there the two languages are told apart.
  const isCatalogued = packages.some(({ ecosystem, name }) =>
    provider?.packages.some(
      (sdk) => sdk.ecosystem === ecosystem && normalName(ecosystem, sdk.name) === normalName(ecosystem, name),
    ),
  );
  const importsPackage =
    !(packages.length > 0 ? isCatalogued : provider) &&
    [...packages.map(({ name }) => name), ...modules].some(isImported);
  if (hasPackage || importsPackage || inventory.unread.length > 0) return { used: true };

  const named = packages
    .map(({ ecosystem, name }) => `the ${packageSystemOf(ecosystem).registry} package ${name}`)
    .join(' or ');
  if (packages.length > 0 && spec.changes.length > 0 && spec.changes.every(({ layer }) => layer === 'sdk')) {
    return {
      used: false,
      reason: `The spec changes only ${named}, which the repository neither depends on nor imports.`,
    };
  }

  const hosts = serverHosts(servers);
  const callsHost = hosts.some((host) => {
    const pattern = new RegExp(`^${host.split('*').map(escapePattern).join('.+')}$`);
    return inventory.hosts.some((use) => pattern.test(use.host));
  });
  // A wrapper such as `langchain-acme`, or a setting such as `ACME_API_URL`, reaches the provider out of sight.
  const words = [spec.provider, ...hosts.flatMap((host) => host.split('.').at(-2) ?? [])];
  const names = [...inventory.packages.map(({ name }) => name), ...inventory.mentions];
  const hinted = names.some((name) => words.some((word) => hasWords(name, word)));
  const sign = providerSign([spec.provider], hosts);
  const inOtherLanguage = inventory.unparsed.some((code) => code.shows(sign));
  const seen = [...inventory.packages, ...inventory.hosts, ...inventory.webhooks].some(
    (use) => use.provider === spec.provider,
  );
  const recognisable = packages.length > 0 || hosts.length > 0 || inventory.catalogued.includes(spec.provider);
  if (provider || callsHost || hinted || inOtherLanguage || seen || !recognisable) return { used: true };
  const lacks = [
    `depends on ${named ? `neither ${named} nor another` : 'no'} SDK of it`,
    `calls ${hosts.length > 0 ? `nothing at ${hosts.join(' or ')}` : 'none of its hosts'}`,
  ];
  return { used: false, reason: `The repository does not use ${spec.provider}: it ${lacks.join(', and ')}.` };
}

/**
 * Why a spec is skipped, if it is. A line that the scan found is better evidence than the inventory: a repository that
 * only receives webhooks may show no other sign of the provider. A file that cannot be read may hide every sign.
 */
export function whyNotApplicable(
  spec: ChangeSpec,
  { sites, gaps }: ScanResult,
  inventory: Inventory,
): string | undefined {
  const hasLine =
    sites.some(({ specId }) => specId === spec.id) ||
    gaps.some(
      ({ kind, specIds, changeId }) => (changeId !== undefined || kind === 'too-large') && specIds.includes(spec.id),
    );
  const use = hasLine ? undefined : usesProvider(spec, inventory);
  return use?.used === false ? use.reason : undefined;
}
