import { statSync } from 'node:fs';
import { type DocumentVersions, withVersionForm } from '../../diff/openapi/api-version.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { type Catalog, loadCatalog, providerFolders } from '../../providers/catalog.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { draftSpec, type SourceIdentity, type SourceStep } from '../../specs/draft.ts';
import { dataFolder } from '../folders.ts';

export interface CompareOptions {
  provider?: string;
  /** Whether the spec is wanted for scanning. */
  reach?: boolean;
  allowRefs?: string[];
  /** The words of an application's code, if the spec need only tell of what that can reach. */
  words?: ReadonlySet<string>;
  /** Where releases come from, for a caller that must hear of a failed download. */
  upstreams?: Upstreams;
}

interface Compared {
  source: SourceIdentity;
  step: SourceStep;
  versions?: DocumentVersions;
}

function isPackage(operand: string): boolean {
  if (/^https?:/i.test(operand)) return false;
  if (/^(npm|pypi):|\.(tgz|tar\.gz|whl|zip)$/i.test(operand)) return true;
  try {
    return statSync(operand).isDirectory();
  } catch {
    return false;
  }
}

function catalogProvider(catalog: Catalog, { appliesTo }: SourceStep): string | undefined {
  const { packages = [], servers = [] } = appliesTo ?? {};
  const providers = [
    ...packages.map(({ ecosystem, name }) => catalog.byPackage(ecosystem, name)),
    ...servers.map((server) => catalog.byHost(URL.parse(server)?.hostname ?? '')),
  ];
  return providers.find(Boolean)?.id;
}

async function comparerFor(old: string, next: string) {
  const [packaged, other] = isPackage(old) ? [old, next] : [next, old];
  if (!isPackage(packaged)) return (await import('./documents.ts')).compareDocuments;
  if (isPackage(other)) return (await import('./packages.ts')).comparePackages;
  throw new HeadwaterError(
    'input',
    `${packaged} is a package, but ${other} is no npm:NAME@VERSION, pypi:NAME@VERSION, folder or package archive.`,
  );
}

/** The draft spec for two packages or two documents. Only the differ that is needed is loaded. */
export async function compareOperands(old: string, next: string, options: CompareOptions = {}): Promise<ChangeSpec> {
  const { source, step, versions }: Compared = await (await comparerFor(old, next))(old, next, options);
  const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
  const provider = options.provider ?? catalogProvider(catalog, step) ?? source.provider;
  const form = catalog.byId(provider)?.apiVersion?.form;
  const appliesTo = versions ? withVersionForm(step.appliesTo, versions, form) : step.appliesTo;
  return draftSpec({ ...source, provider }, { ...step, appliesTo });
}
