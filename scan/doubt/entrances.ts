// Ways in which a provider's objects may enter the application without the scan seeing them come.
import { ecosystemOf, languageOf } from '../../languages/languages.ts';
import type { Api } from '../contract/api.ts';
import { webhookSign } from '../contract/webhook-routes.ts';
import { usesOutOfSight } from '../modules/out-of-sight.ts';
import type { Repository } from '../modules/repository.ts';
import { NO_FACTS } from '../values/facts.ts';
import { contentsOfShapes, wireContents } from './contents.ts';
import type { Exit } from './exits.ts';

export function findEntrances(api: Api, repository: Repository): Exit[] {
  const contents = wireContents(api);
  const named = new RegExp(api.names.join('|'), 'i');
  const hook = webhookSign(api);
  const payloads = api.events.exist ? contentsOfShapes(api, api.events.payloads(), NO_FACTS) : [];
  const delivered = payloads.length > 0 ? payloads.map((content) => ({ ...content, isLoose: true })) : contents;
  if (contents.length + delivered.length === 0) return [];
  const inCode = repository.files.flatMap((file): Exit[] => {
    const text = repository.text(file);
    if (!named.test(text) && !named.test(file)) return [];
    const entrance = { file, hasOnlyOutcome: true };
    const wrappers = wrappersIn(api, repository, file, named);
    return [
      ...wrappers.map((wrapper) => ({ ...entrance, contents, description: `the package \`${wrapper}\``, wrapper })),
      ...(hook.test(file) || hook.test(text)
        ? [
            {
              ...entrance,
              contents: delivered,
              description: "a webhook whose event's type is not tested",
              isWebhook: true,
            },
          ]
        : []),
    ];
  });
  const elsewhere = usesOutOfSight(api, repository).slice(0, 1);
  return [...inCode, ...elsewhere.map((file) => ({ file, contents, description: file, isRelay: true }))];
}

/** The packages that a file imports which are named after the provider, and are not its SDK. */
function wrappersIn(api: Api, repository: Repository, file: string, named: RegExp): string[] {
  const ecosystem = ecosystemOf(file);
  const packages = repository
    .specifiersIn(file)
    .filter((specifier) => named.test(specifier) && /^@?\w/.test(specifier))
    .filter((specifier) => repository.resolve(file, specifier) === undefined)
    .flatMap((specifier) => languageOf(file)?.reading?.packageOf(specifier).name ?? []);
  return [...new Set(packages)].filter((name) => named.test(name) && ecosystem && !api.isModule(ecosystem, name));
}
