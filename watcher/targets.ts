import { webUrl } from '../net/urls.ts';
import { HeadwaterError } from '../platform/errors.ts';
import type { Catalog } from '../providers/catalog.ts';
import { providerIdFor } from '../providers/provider-id.ts';
import type { NewSource, WatchRequest } from '../schema/resources/sources.ts';
import { SOURCE_KINDS, type SourceKind } from '../schema/vocabulary.ts';
import { sourceAtUrl } from './pasted-url.ts';

const FORMS = 'a catalog id, a URL, npm:NAME, pypi:NAME, openapi:URL, notes:URL, retirements:URL or github:OWNER/REPO';

/** The sources that `headwater watch TARGET` means. */
export function sourcesOf({ target, provider, ...settings }: WatchRequest, catalog: Catalog): NewSource[] {
  const prefix = SOURCE_KINDS.find((kind) => target.startsWith(`${kind}:`));
  const named = prefix
    ? { kind: prefix, location: target.slice(prefix.length + 1).trim() }
    : sourceAtUrl(target, catalog);
  if (named) {
    const { kind, location } = named;
    return [{ provider: provider ?? providerOf(kind, location, catalog), kind, location, ...settings }];
  }
  const known = catalog.byId(target.toLowerCase());
  if (!known) {
    throw new HeadwaterError(
      'input',
      `Cannot watch "${target}". Name ${FORMS}. "headwater providers" lists the catalog.`,
    );
  }
  if (settings.since || settings.options) {
    const advice = `Watch the one source that it is for, as in npm:NAME.`;
    throw new HeadwaterError(
      'input',
      `${known.id} has several kinds of source, so "since" and options cannot apply. ${advice}`,
    );
  }
  return known.sources.map((source) => ({ ...source, ...settings, provider: provider ?? known.id }));
}

/** The catalog's provider for this source, or else an id made from its name. */
function providerOf(kind: SourceKind, location: string, catalog: Catalog): string {
  const host = webUrl(location)?.hostname;
  const known =
    kind === 'npm' || kind === 'pypi'
      ? catalog.byPackage(kind, location)
      : (catalog.providers.find(({ sources }) => sources.some((source) => source.location === location)) ??
        catalog.byHost(host ?? ''));
  if (known) return known.id;
  if (kind === 'npm' || kind === 'pypi') return providerIdFor(location);
  const path = location.replace(/^github:|^https:\/\/(raw\.githubusercontent|github)\.com\//, '');
  return providerIdFor(
    path === location && host
      ? host.replace(/^(www|api|docs|developers?)\./, '')
      : path.split('/').slice(0, 2).join('/'),
  );
}
