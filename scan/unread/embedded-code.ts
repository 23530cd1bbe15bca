// Code inside files that are not code: the scripts and fields of a template, and the commands of a settings file.
import { isTestFile } from '../../languages/languages.ts';
import { UnparsedCode } from '../../languages/unparsed-code.ts';
import type { Api } from '../contract/api.ts';
import { codeInTemplate, TEMPLATE_FILE } from '../doubt/templates.ts';
import { settingsFilesIn } from '../modules/out-of-sight.ts';
import type { Repository } from '../modules/repository.ts';

const REQUEST_COMMAND = /\b(?:curl|wget|Invoke-RestMethod)\s/;

/** With `everyTemplate`, also the templates that do not call the provider themselves. */
export function embeddedCodeIn(repository: Repository, api: Api, everyTemplate: boolean): UnparsedCode[] {
  const callsProvider = (file: string) => api.operations.isHostIn(repository.text(file));
  const templates = repository.source.paths
    .filter((file) => TEMPLATE_FILE.test(file) && !isTestFile(file) && (everyTemplate || callsProvider(file)))
    .map((file) => new UnparsedCode(file, codeInTemplate(file, repository.text(file))));
  const commands = settingsFilesIn(repository)
    .filter((file) => callsProvider(file) && REQUEST_COMMAND.test(repository.text(file)))
    .map((file) => new UnparsedCode(file, repository.text(file)));
  return [...templates.filter(({ text }) => everyTemplate || api.operations.isHostIn(text)), ...commands];
}
