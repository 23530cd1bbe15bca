// Signs that a repository uses a provider where no value can be followed from.
import { isLikelyUnparsedCode, providerSign, unparsedCodeIn } from '../../languages/unparsed-code.ts';
import type { Api } from '../contract/api.ts';
import type { Repository } from './repository.ts';

const SETTINGS_FILE = /(?:\.(?:ya?ml|toml|ini|json|properties)|(?:^|\/)\.env[\w.]*)$/;
const URL_SETTING = /\b(\w+)["']? *[:=] *["']?(https?:\/\/[^\s"']+)/g;
const MAX_SETTINGS_LENGTH = 100_000;

/** Larger files of these kinds are data or lockfiles. */
export function settingsFilesIn(repository: Repository): string[] {
  return repository.source.paths.filter(
    (file) => SETTINGS_FILE.test(file) && repository.text(file).length <= MAX_SETTINGS_LENGTH,
  );
}

/** The settings whose whole value is one of the provider's URLs. */
export function settingsWithHost({ operations }: Api, repository: Repository): { file: string; key: string }[] {
  return settingsFilesIn(repository)
    .filter((file) => operations.isHostIn(repository.text(file)))
    .flatMap((file) =>
      [...repository.text(file).matchAll(URL_SETTING)].flatMap(([, key = '', url = '']) =>
        operations.isHostOf(url) ? { file, key } : [],
      ),
    );
}

/** The files of those settings, and the files in another programming language that name the provider. */
export function usesOutOfSight(api: Api, repository: Repository): string[] {
  const sign = providerSign(api.names, api.operations.hosts);
  const code = unparsedCodeIn(repository.source).filter((code) => isLikelyUnparsedCode(code.path) && code.shows(sign));
  return [...settingsWithHost(api, repository).map(({ file }) => file), ...code.map(({ path }) => path)];
}
