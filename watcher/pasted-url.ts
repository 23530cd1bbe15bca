// Which source a person means by a URL that they copied from their browser.
import { webUrl } from '../net/urls.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { NewSource } from '../schema/resources/sources.ts';
import type { SourceKind } from '../schema/vocabulary.ts';

/** Pages about a package or a repository. The group is its name. */
const NAMING_PAGES: [SourceKind, RegExp][] = [
  ['npm', /^(?:www\.)?npmjs\.com\/package\/((?:@[^/]+\/)?[^/]+)/],
  ['pypi', /^pypi\.org\/project\/([^/]+)/],
  ['github', /^github\.com\/([^/]+\/[^/]+?)(?:\.git|\/releases(?:\/.*)?|\/)?$/],
];
const GITHUB_FILE_PAGE = /^https:\/\/github\.com\/([^/]+\/[^/]+)\/blob\/([^?#]+).*/;
const NOTES_PATH = /change-?log|changes|release|deprecat|news|history|feed|\.(md|rst|txt|html?|xml|rss|atom)$/i;
const DOCUMENT_PATH = /openapi|swagger|api-docs|\b(oas\d?|spec|schema)\b|\.(json|ya?ml)$/i;

/** Undefined for text that is no URL. What does not look like an OpenAPI document is taken for release notes. */
export function sourceAtUrl(text: string, catalog: Catalog): Pick<NewSource, 'kind' | 'location'> | undefined {
  const url = webUrl(text);
  if (!url) return undefined;
  const listed = catalog.providers.flatMap(({ sources }) => sources).find(({ location }) => location === text);
  if (listed) return { kind: listed.kind, location: text };
  for (const [kind, page] of NAMING_PAGES) {
    const location = page.exec(url.host + url.pathname)?.[1];
    if (location) return { kind, location };
  }
  const file = url.pathname.split('/').findLast(Boolean) ?? '';
  const isDocument = DOCUMENT_PATH.test(url.pathname) && !NOTES_PATH.test(file);
  const location = text.replace(GITHUB_FILE_PAGE, 'https://raw.githubusercontent.com/$1/$2');
  return { kind: isDocument ? 'openapi' : 'notes', location };
}
