// Credentials are compared by what goes on the wire, so renaming a scheme changes nothing.

import type { Endpoint } from '../model/endpoints.ts';
import { requiresAuthorizationHeader } from '../model/messages.ts';
import { type OpenApiDocument, resolve } from '../read/document.ts';
import { childAt, childText, type DocumentNode, documentChildrenOf } from '../read/node.ts';
import { type DifferenceContext, missingFrom, shortList } from './difference.ts';
import type { DocumentWalk } from './walk.ts';

/** One way to be let in. With no credentials, it is anonymous access. */
interface Option {
  credentials: Set<string>;
  scopes: Set<string>;
}

const BEARER = 'a bearer token';
const SWAGGER_FLOWS = new Map([
  ['application', 'clientCredentials'],
  ['accessCode', 'authorizationCode'],
]);
const URL_KEYS = ['authorizationUrl', 'deviceAuthorizationUrl', 'tokenUrl', 'refreshUrl', 'openIdConnectUrl'];

export function compareSecurity(
  walk: DocumentWalk,
  outer: DifferenceContext,
  endpoint: Endpoint,
  successor: Endpoint,
): void {
  const [oldNode, old] = optionsOf(endpoint);
  const [nextNode, next] = optionsOf(successor);
  const context = { site: outer.site, old: oldNode, next: nextNode, subject: { path: [], label: 'authentication' } };
  const describe = (options: Option[]) =>
    [...new Set(options.map(({ credentials }) => [...credentials].join(' with ')))].join(' or ');
  const [wasOpen, isOpen] = [old, next].map((options) => options.some(({ credentials }) => credentials.size === 0));
  if (wasOpen || isOpen) {
    // A credential that was described as a header parameter, or now is, was needed all along.
    if (wasOpen !== isOpen && !requiresAuthorizationHeader(wasOpen ? endpoint : successor))
      walk.report(isOpen ? 'security-waived' : 'security-required', context, {
        after: isOpen ? undefined : describe(next),
      });
    return;
  }

  const isMetBy = (held: Option) => (needed: Option) => missingFrom(held.credentials, needed.credentials).length === 0;
  for (const option of old) {
    const lacking = (needed: Option) => missingFrom(option.scopes, needed.scopes);
    const [easiest] = next.filter(isMetBy(option)).sort((a, b) => lacking(a).length - lacking(b).length);
    const spare = easiest ? missingFrom(easiest.scopes, option.scopes) : [];
    if (!easiest)
      walk.report('security-option-removed', context, { before: describe([option]), after: describe(next) });
    else if (lacking(easiest).length > 0)
      walk.report('security-scope-added', context, { after: shortList(lacking(easiest)) });
    else if (spare.length > 0 && !next.some((other) => missingFrom(other.scopes, option.scopes).length === 0)) {
      walk.report('security-scope-removed', context, { before: shortList(spare) });
    }
  }
  const added = next.filter((option) => !old.some(isMetBy(option)));
  if (added.length > 0) walk.report('security-option-added', context, { after: describe(added) });
}

function schemesOf(document: OpenApiDocument): DocumentNode | undefined {
  const { root } = document;
  return resolve(
    document,
    childAt(childAt(root, 'components'), 'securitySchemes') ?? childAt(root, 'securityDefinitions'),
  );
}

function optionsOf({ document, node, entry }: Endpoint): [DocumentNode, Option[]] {
  const security = childAt(node, 'security') ?? childAt(document.root, 'security');
  const options = documentChildrenOf(security).map((requirement) => {
    const schemes = documentChildrenOf(requirement);
    const credentials = schemes.map(
      ({ key }) => credentialOf(resolve(document, childAt(schemesOf(document), key))) ?? key,
    );
    const scopes = schemes.flatMap(({ value }) => Object.values(value).map(String));
    return { credentials: new Set(credentials), scopes: new Set(scopes) };
  });
  return [security ?? entry, options.length > 0 ? options : [{ credentials: new Set(), scopes: new Set() }]];
}

function credentialOf(scheme: DocumentNode | undefined): string | undefined {
  const type = childText(scheme, 'type');
  if (type === 'apiKey') {
    const [location, name] = [childText(scheme, 'in'), childText(scheme, 'name')];
    // Swagger 2.0 has no other way to describe a bearer token.
    if (location === 'header' && name?.toLowerCase() === 'authorization') return BEARER;
    return `a key in the ${location} \`${location === 'header' ? name?.toLowerCase() : name}\``;
  }
  const method = type === 'http' ? childText(scheme, 'scheme')?.toLowerCase() : type;
  if (method === 'bearer' || method === 'oauth2' || method === 'openIdConnect') return BEARER;
  return method && `${method} authentication`;
}

/** How tokens are obtained: flows, their URLs and their scopes. */
export function compareGrants(walk: DocumentWalk): void {
  const [oldDocument, nextDocument] = [walk.old.document, walk.next.document];
  for (const written of documentChildrenOf(schemesOf(oldDocument))) {
    const old = resolve(oldDocument, written);
    const next = resolve(nextDocument, childAt(schemesOf(nextDocument), written.key));
    if (!old || !next) continue;
    const context = {
      site: { parents: [] },
      old,
      next,
      subject: { path: [], label: `security scheme ${written.key}` },
    };
    const [oldFlows, nextFlows] = [flowsOf(old), flowsOf(next)];
    const compareSets = (detail: string, before: Set<string>, after: Set<string>) => {
      const [removed, added] = [missingFrom(after, before), missingFrom(before, after)];
      if (removed.length > 0) walk.report('security-grant-removed', context, { detail, before: shortList(removed) });
      if (added.length > 0) walk.report('security-grant-added', context, { detail, after: shortList(added) });
    };
    compareSets('flow', new Set(oldFlows.keys()), new Set(nextFlows.keys()));
    compareSets('scope', scopesOf(oldFlows), scopesOf(nextFlows));
    for (const [name, flow] of oldFlows) {
      for (const detail of URL_KEYS) {
        const [before, after] = [childText(flow, detail), childText(nextFlows.get(name), detail)];
        if (before && after && before !== after)
          walk.report('security-url-changed', context, { detail, before, after });
      }
    }
  }
}

function flowsOf(scheme: DocumentNode): Map<string, DocumentNode> {
  const single = childText(scheme, 'flow') ?? (scheme.value.type === 'openIdConnect' ? 'openIdConnect' : undefined);
  if (single) return new Map([[SWAGGER_FLOWS.get(single) ?? single, scheme]]);
  return new Map(documentChildrenOf(childAt(scheme, 'flows')).map((flow) => [flow.key, flow]));
}

function scopesOf(flows: Map<string, DocumentNode>): Set<string> {
  return new Set([...flows.values()].flatMap((flow) => Object.keys(childAt(flow, 'scopes')?.value ?? {})));
}
