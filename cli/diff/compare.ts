import { statSync } from 'node:fs';
import { HeadwaterError } from '../../platform/errors.ts';
import { loadCatalog, providerFolders } from '../../providers/catalog.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { draftSpec, type SourceStep } from '../../specs/draft.ts';
import { dataFolder } from '../folders.ts';

export interface CompareOptions {
  provider?: string;
  /** Whether the spec is wanted for scanning. */
  reach?: boolean;
  allowRefs?: string[];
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

async function catalogProvider({ appliesTo }: SourceStep): Promise<string | undefined> {
  const { packages = [], servers = [] } = appliesTo ?? {};
  if (packages.length + servers.length === 0) return undefined;
  const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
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
  const { source, step } = await (await comparerFor(old, next))(old, next, options);
  const provider = options.provider ?? (await catalogProvider(step)) ?? source.provider;
  return draftSpec({ ...source, provider }, step);
}
