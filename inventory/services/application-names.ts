// The names that an application goes by, so that its own hosts and keys are not taken for another service's.
import type { FileSource } from '../../checkout/files.ts';
import { isTestFile } from '../../languages/languages.ts';
import { folded, wordsOf } from '../../text/names.ts';
import { isEnvExample } from '../settings.ts';
import { domainNameOf } from './naming.ts';

const PROJECT_FILE = /(?:^|\/)(?:package\.json|composer\.json|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod)$/;
const PROJECT_NAME = /^(?:\W*name"?\s*[:=]\s*["']|module (?:\S+?\/)?)([^"'\s]+)/m;
const OWN_ADDRESS =
  /(?:\bhomepage|(?:APP|SITE|PUBLIC|FRONTEND|WEB)_(?:BASE_)?(?:URL|DOMAIN|HOST))\W+(?:https?:\/\/)?([\w-]+(?:\.[\w-]+)+)/gi;

export interface ApplicationNames {
  /** Those of its projects, their scopes and its domains, folded. */
  whole: Set<string>;
  /** The words of its projects' names. One may as well be that of a service which it is about. */
  words: Set<string>;
}

export function applicationNamesOf(source: FileSource): ApplicationNames {
  const textsOf = (isWanted: (file: string) => boolean) =>
    source.paths.filter((file) => isWanted(file) && !isTestFile(file)).map((file) => source.read(file) ?? '');
  const projects = textsOf((file) => PROJECT_FILE.test(file));
  const names = projects.flatMap((text) => PROJECT_NAME.exec(text)?.[1]?.split('/') ?? []);
  const domains = [...projects, ...textsOf(isEnvExample)].flatMap((text) =>
    Array.from(text.matchAll(OWN_ADDRESS), ([, host = '']) => domainNameOf(host.toLowerCase()) ?? []).flat(),
  );
  return { whole: new Set([...names.map(folded), ...domains]), words: new Set(names.flatMap(wordsOf)) };
}
