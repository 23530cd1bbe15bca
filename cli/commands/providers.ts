import type { Command } from 'commander';
import { HeadwaterError } from '../../platform/errors.ts';
import { type Catalog, loadCatalog, providerFolders, relatedPackagesOf } from '../../providers/catalog.ts';
import { isWatchable } from '../../providers/package-names.ts';
import { searchCatalog } from '../../providers/search.ts';
import type { Provider } from '../../schema/provider.ts';
import { oneLine, plain } from '../../text/markdown.ts';
import { paint, table } from '../../text/terminal.ts';
import { plural } from '../../text/words.ts';
import { EXIT } from '../exit-codes.ts';
import { dataFolder } from '../folders.ts';
import { note, print } from '../output.ts';
import type { SourceTrial } from '../providers/trial.ts';

const openCatalog = () => loadCatalog({ folders: providerFolders(dataFolder()) });

export default function (command: Command): void {
  command.argument('[query]', 'part of an id, a name, a package or a host').action(async (query = '') => {
    const providers = searchCatalog(await openCatalog(), query);
    print(command, { providers }, () => {
      const [first, second] = providers;
      if (!first) return plain(`No provider matches "${query}". Add your own in ${providerFolders(dataFolder())[0]}.`);
      return second ? renderList(providers) : renderProvider(first);
    });
  });

  const check = command.command('check').description('Try each source once and store nothing; exits 1 if any fails');
  check.argument('[id...]', 'the providers to try; by default, all').action(async (ids: string[]) => {
    const catalog = await openCatalog();
    const providers = ids.length > 0 ? [...new Set(ids.map((id) => providerNamed(catalog, id)))] : catalog.providers;
    const wanted = providers.flatMap(({ id, sources }) => sources.map((source) => ({ provider: id, ...source })));
    const { trySources } = await import('../providers/trial.ts');
    let done = 0;
    const sources = await trySources(wanted, ({ provider, kind }) => {
      done += 1;
      if (process.stderr.isTTY) note(`${done}/${wanted.length} ${provider} ${kind}`);
    });
    print(check, { sources }, () => renderTrials(sources));
    if (sources.some(({ ok }) => !ok)) process.exitCode = EXIT.failed;
  });
}

function providerNamed(catalog: Catalog, id: string): Provider {
  const provider = catalog.byId(id.toLowerCase());
  if (provider) return provider;
  throw new HeadwaterError('input', `The catalog has no provider "${id}". "headwater providers" lists them.`);
}

function renderList(providers: Provider[]): string {
  const rows = providers.map(({ id, name, sources, packages, file }) => [
    id,
    file ? `${name} (yours)` : name,
    [...new Set(sources.map(({ kind }) => kind))].join(' '),
    [...new Set(packages.filter(({ ecosystem }) => isWatchable(ecosystem)).map(({ name }) => name))].join(' '),
  ]);
  const listed = table(
    ['ID', 'NAME', 'SOURCES', 'PACKAGES'],
    rows.map((row) => row.map(oneLine)),
  );
  return `${listed}\n\n${plural(providers.length, 'provider')}. "headwater providers ID" shows one; "headwater watch ID" follows it.`;
}

function renderProvider(provider: Provider): string {
  const { id, name, note, sources, hosts, apiVersion, webhooks, file } = provider;
  const packages = [...provider.packages, ...relatedPackagesOf(provider)];
  const pins = [apiVersion?.header, ...(apiVersion?.options ?? []), ...(apiVersion?.attributes ?? [])].filter(Boolean);
  const signature = webhooks?.signature && `signed with HMAC-${webhooks.signature.algorithm.toUpperCase()}`;
  const facts = [
    ...sources.map(({ kind, location }) => [kind, location]),
    ['packages', [...new Set(packages.map(({ name }) => name))].join(', ')],
    ['hosts', hosts.join(', ')],
    ['versions', apiVersion && `pinned with ${pins.join(', ') || 'the path'}`],
    ['webhooks', webhooks && (signature ?? 'layout known')],
    ['note', note],
    ['file', file],
  ];
  const lines = facts.flatMap(([label = '', value]) =>
    value ? `  ${paint('dim', label.padEnd(10))}${oneLine(value)}` : [],
  );
  return [plain(`${name} (${id})`), ...lines, '', `Follow it: headwater watch ${id}`].join('\n');
}

function renderTrials(trials: SourceTrial[]): string {
  const lines = trials.map(({ provider, kind, location, ok, error }) => {
    const outcome = ok ? paint('green', 'ok    ') : paint('red', 'FAILED');
    return `${outcome}  ${plain(`${provider}  ${kind}  ${location}${ok ? '' : `\n        ${error}`}`)}`;
  });
  const failed = trials.filter(({ ok }) => !ok).length;
  return [...lines, '', `${plural(trials.length, 'source')} tried, ${failed} failed.`].join('\n');
}
