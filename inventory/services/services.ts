// The outside services that a repository shows signs of, whether or not the catalog has them.
import type { FileSource } from '../../checkout/files.ts';
import { isTestFile } from '../../languages/languages.ts';
import { groupsOf } from '../../platform/groups.ts';
import { otherServiceNamed } from '../../providers/other-services.ts';
import type { ServiceSign } from '../../schema/findings.ts';
import { folded, wordsOf } from '../../text/names.ts';
import type { Inventory } from '../inventory.ts';
import { applicationNamesOf } from './application-names.ts';
import { domainNameOf, ownerOfSetting, ownersOfPackage } from './naming.ts';

export interface OutsideService {
  /** The catalog's id, or else a name taken from the signs. */
  id: string;
  /** Whether the catalog has it. Nothing watches one that it lacks, unless a server was told to. */
  isCatalogued: boolean;
  /** The first place of each package, host and setting. */
  signs: ServiceSign[];
}

interface Clue {
  sign: ServiceSign;
  provider?: string;
  /** The names that its service may have, the likeliest first. */
  names: string[];
  /** It shows a service even where the name is unknown. Other clues only add to a service that is shown. */
  isEnough: boolean;
}

/** What a service adds to its name to get a domain or a scope. */
const API_ENDING = /^(?:apis?|app|hq|dev|io|ai|labs|cloud)$/;

/** In the order of their ids. */
export function servicesOf({ inventory, source }: { inventory: Inventory; source: FileSource }): OutsideService[] {
  const clues = cluesIn(inventory);
  const known = inventory.providers.map(({ id }) => ({
    id,
    isCatalogued: true,
    signs: distinctSigns(clues.filter(({ provider }) => provider === id)),
  }));
  const others = otherServices(
    clues.filter(({ provider }) => !provider),
    inventory,
    source,
  );
  return [...known, ...others].sort((a, b) => (a.id < b.id ? -1 : 1));
}

function cluesIn({ packages, hosts, credentials }: Inventory): Clue[] {
  const ofPackages = packages
    .filter(({ direct, provider }) => direct || provider)
    .map(({ name, file, provider }): Clue => {
      return { sign: { kind: 'package', name, file }, provider, names: ownersOfPackage(name), isEnough: false };
    });
  const ofHosts = hosts
    .filter(({ provider, isApi }) => provider || isApi)
    .map(({ host, file, line, provider }): Clue => {
      const names = [domainNameOf(host) ?? []].flat();
      return { sign: { kind: 'host', name: host, file, line }, provider, names, isEnough: true };
    });
  const ofSettings = credentials.map(({ name, file, line, provider }): Clue => {
    const { names, isIssued } = ownerOfSetting(name);
    return { sign: { kind: 'setting', name, file, line }, provider, names, isEnough: isIssued };
  });
  return [...ofPackages, ...ofHosts, ...ofSettings].filter(({ sign }) => !isTestFile(sign.file));
}

function otherServices(clues: Clue[], inventory: Inventory, source: FileSource): OutsideService[] {
  const own = applicationNamesOf(source);
  const taken = new Set([
    ...inventory.catalogued.map(folded),
    ...inventory.providers.flatMap(({ id, hosts }) => [...wordsOf(id), ...hosts.map(domainNameOf)]),
  ]);
  const domains = new Set(clues.flatMap(({ sign, names }) => (sign.kind === 'host' ? names : [])));
  // `ACME_API_KEY` and `api.acmeapis.com` are one service.
  const shortest = (name: string) =>
    clues.find(
      ({ isEnough, names: [other = ''] }) =>
        isEnough &&
        other.length > 3 &&
        other !== name &&
        name.startsWith(other) &&
        API_ENDING.test(name.slice(other.length)),
    )?.names[0] ?? name;

  const idOf = ({ names, isEnough }: Clue): string | undefined => {
    const listed = names.map(otherServiceNamed).find(Boolean);
    const name = listed ?? (isEnough ? (names.findLast((each) => domains.has(each)) ?? names[0]) : undefined);
    if (!name || taken.has(name) || own.whole.has(name) || (!listed && own.words.has(name))) return undefined;
    return shortest(name);
  };
  const ids = new Map(clues.map((clue) => [clue, idOf(clue)]));
  const shown = new Set(ids.values());
  const groups = groupsOf(clues, (clue) => ids.get(clue) ?? clue.names.find((name) => shown.has(name)) ?? '');
  return [...groups].flatMap(([id, group]) => (id ? { id, isCatalogued: false, signs: distinctSigns(group) } : []));
}

function distinctSigns(clues: Clue[]): ServiceSign[] {
  const byName = groupsOf(clues, ({ sign }) => `${sign.kind} ${sign.name}`);
  return [...byName.values()].flatMap(([first]) => first?.sign ?? []);
}
