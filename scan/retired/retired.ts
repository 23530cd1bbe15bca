// Finds the uses of what notices retire, in every language and in settings, without following values.
import { languageOf } from '../../languages/languages.ts';
import type { SiteKind } from '../../languages/places.ts';
import type { Catalog } from '../../providers/catalog.ts';
import type { Api } from '../contract/api.ts';
import type { Repository } from '../modules/repository.ts';
import type { Places } from '../results/places.ts';
import type { Gap, ScanResult, Site, UseRole } from '../site.ts';
import { Addressee } from './code/addressee.ts';
import { Roles } from './code/roles.ts';
import { searchedFiles } from './code/searched-files.ts';
import { retirementIn } from './retirements.ts';
import { retiredEndpoints } from './targets/endpoints.ts';
import { refusedParametersIn } from './targets/model-parameters.ts';
import { retiredMethodsIn } from './targets/sdk-methods.ts';
import type { RetiredSearch, RetiredUse } from './targets/search.ts';
import { retiredUrlsIn } from './targets/urls.ts';
import { retiredValuesIn } from './targets/values.ts';
import { retiredHeadersIn, retiredVersionsIn } from './targets/versions.ts';

type Found = Pick<ScanResult, 'sites' | 'gaps'>;

const KINDS: Partial<Record<UseRole, SiteKind>> = { method: 'call', url: 'call', parameter: 'parameter' };

function usesIn(search: RetiredSearch): RetiredUse[] {
  const endpoints = retiredEndpoints(search);
  const uses = [
    ...retiredValuesIn(search),
    ...retiredVersionsIn(search),
    ...retiredHeadersIn(search),
    ...retiredUrlsIn(search, endpoints).map((use): RetiredUse => ({ ...use, role: 'url' })),
    ...retiredMethodsIn(search, endpoints),
    ...refusedParametersIn(search),
  ];
  const weighed = uses.flatMap((use) => (use.file.isGenerated ? inGeneratedCode(use) : use));
  return [...new Map(weighed.map((use) => [`${use.change.id} ${use.span.start} ${use.file.path}`, use])).values()];
}

/** A generator writes out all that a provider offers, whatever the application uses. */
function inGeneratedCode(use: RetiredUse): RetiredUse[] {
  return use.role === 'choice' ? [] : [{ ...use, doubt: 'is retired, but this generated code may never run' }];
}

function siteOf({ change, file: { path: file }, span, token, role }: RetiredUse, specId: string, places: Places): Site {
  const place = places.of({ file, span });
  const language = languageOf(file);
  const expression = { start: token.start, end: token.end };
  return {
    ...place,
    specId,
    changeId: change.id,
    language: language?.reading?.dialectOf(file) ?? language?.id ?? 'other',
    kind: KINDS[role] ?? 'value',
    name: { start: span.start, end: span.end },
    expression,
    statement: expression,
    migrated: false,
    why: { origin: { kind: 'literal', role, ...place }, eventTypes: [], steps: [] },
    sinks: [],
    entryPoints: [],
  };
}

function gapOf({ change, file, span, doubt }: RetiredUse, specId: string, places: Places): Gap {
  const message = `\`${file.text.slice(span.start, span.end)}\` ${doubt}.`;
  return { kind: 'untraced', ...places.of({ file: file.path, span }), changeId: change.id, message, specIds: [specId] };
}

export function findRetiredUses(apis: readonly Api[], repository: Repository, catalog: Catalog, places: Places): Found {
  const found: Found = { sites: [], gaps: [] };
  for (const api of apis) {
    const retirements = api.spec.changes.flatMap((change) => {
      const retired = retirementIn(api.spec, change);
      return retired ? { ...retired, change } : [];
    });
    if (retirements.length === 0) continue;
    const files = searchedFiles(repository);
    const addressee = new Addressee(api, files, catalog);
    for (const use of usesIn({ api, addressee, retirements, files, roles: new Roles(files) })) {
      if (use.doubt) found.gaps.push(gapOf(use, api.spec.id, places));
      else found.sites.push(siteOf(use, api.spec.id, places));
    }
  }
  return found;
}

/** A line that was traced keeps its site, which says more. A use that was found settles a doubt about its line. */
export function withRetiredUses(traced: Found, retired: Found): Found {
  // Two specs that tell one fact give it the same change id.
  const lineOf = (found: Site | Gap) =>
    `${'specId' in found ? found.specId : found.specIds} ${found.changeId} ${found.line} ${found.file}`;
  const tracedLines = new Set(traced.sites.map(lineOf));
  const sites = [...traced.sites, ...retired.sites.filter((site) => !tracedLines.has(lineOf(site)))];
  const lines = new Set(retired.sites.map(lineOf));
  return {
    sites: sites.sort(
      (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
    ),
    gaps: [
      ...traced.gaps.filter((gap) => !lines.has(lineOf(gap))),
      ...retired.gaps.filter((gap) => !tracedLines.has(lineOf(gap))),
    ],
  };
}
