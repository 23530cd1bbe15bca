// Credentials are compared by what goes on the wire, so renaming a scheme changes nothing.
import { type OpenApiDocument, resolve } from '../document.ts';
import type { Endpoint } from '../model/endpoints.ts';
import { at, documentChildrenOf, type Node, textAt } from '../read/node.ts';
import { listed, missingFrom, type Scene } from './finding.ts';
import type { Walk } from './walk.ts';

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

export function compareSecurity(walk: Walk, outer: Scene, endpoint: Endpoint, successor: Endpoint): void {
  const [oldNode, old] = optionsOf(endpoint);
  const [nextNode, next] = optionsOf(successor);
  const scene = { site: outer.site, old: oldNode, next: nextNode, subject: { path: [], label: 'authentication' } };
  const describe = (options: Option[]) =>
    [...new Set(options.map(({ credentials }) => [...credentials].join(' with ')))].join(' or ');
  const [wasOpen, isOpen] = [old, next].map((options) => options.some(({ credentials }) => credentials.size === 0));
  if (wasOpen || isOpen) {
    if (wasOpen !== isOpen)
      walk.report(isOpen ? 'security-waived' : 'security-required', scene, {
        after: isOpen ? undefined : describe(next),
      });
    return;
  }

  const isMetBy = (held: Option) => (needed: Option) => missingFrom(held.credentials, needed.credentials).length === 0;
  for (const option of old) {
    const lacking = (needed: Option) => missingFrom(option.scopes, needed.scopes);
    const [easiest] = next.filter(isMetBy(option)).sort((a, b) => lacking(a).length - lacking(b).length);
    const spare = easiest ? missingFrom(easiest.scopes, option.scopes) : [];
    if (!easiest) walk.report('security-option-removed', scene, { before: describe([option]), after: describe(next) });
    else if (lacking(easiest).length > 0)
      walk.report('security-scope-added', scene, { after: listed(lacking(easiest)) });
    else if (spare.length > 0 && !next.some((other) => missingFrom(other.scopes, option.scopes).length === 0)) {
      walk.report('security-scope-removed', scene, { before: listed(spare) });
    }
  }
  const added = next.filter((option) => !old.some(isMetBy(option)));
  if (added.length > 0) walk.report('security-option-added', scene, { after: describe(added) });
}

function schemesOf(document: OpenApiDocument): Node | undefined {
  const { root } = document;
  return resolve(document, at(at(root, 'components'), 'securitySchemes') ?? at(root, 'securityDefinitions'));
}

function optionsOf({ document, node, entry }: Endpoint): [Node, Option[]] {
  const security = at(node, 'security') ?? at(document.root, 'security');
  const options = documentChildrenOf(security).map((requirement) => {
    const schemes = documentChildrenOf(requirement);
    const credentials = schemes.map(({ key }) => credentialOf(resolve(document, at(schemesOf(document), key))) ?? key);
    const scopes = schemes.flatMap(({ value }) => Object.values(value).map(String));
    return { credentials: new Set(credentials), scopes: new Set(scopes) };
  });
  return [security ?? entry, options.length > 0 ? options : [{ credentials: new Set(), scopes: new Set() }]];
}

function credentialOf(scheme: Node | undefined): string | undefined {
  const type = textAt(scheme, 'type');
  if (type === 'apiKey') {
    const [location, name] = [textAt(scheme, 'in'), textAt(scheme, 'name')];
    // Swagger 2.0 has no other way to describe a bearer token.
    if (location === 'header' && name?.toLowerCase() === 'authorization') return BEARER;
    return `a key in the ${location} \`${location === 'header' ? name?.toLowerCase() : name}\``;
  }
  const method = type === 'http' ? textAt(scheme, 'scheme')?.toLowerCase() : type;
  if (method === 'bearer' || method === 'oauth2' || method === 'openIdConnect') return BEARER;
  return method && `${method} authentication`;
}

/** How tokens are obtained: flows, their URLs and their scopes. */
export function compareGrants(walk: Walk): void {
  const [oldDocument, nextDocument] = [walk.old.document, walk.next.document];
  for (const written of documentChildrenOf(schemesOf(oldDocument))) {
    const old = resolve(oldDocument, written);
    const next = resolve(nextDocument, at(schemesOf(nextDocument), written.key));
    if (!old || !next) continue;
    const scene = { site: { parents: [] }, old, next, subject: { path: [], label: `security scheme ${written.key}` } };
    const [oldFlows, nextFlows] = [flowsOf(old), flowsOf(next)];
    const compareSets = (detail: string, before: Set<string>, after: Set<string>) => {
      const [removed, added] = [missingFrom(after, before), missingFrom(before, after)];
      if (removed.length > 0) walk.report('security-grant-removed', scene, { detail, before: listed(removed) });
      if (added.length > 0) walk.report('security-grant-added', scene, { detail, after: listed(added) });
    };
    compareSets('flow', new Set(oldFlows.keys()), new Set(nextFlows.keys()));
    compareSets('scope', scopesOf(oldFlows), scopesOf(nextFlows));
    for (const [name, flow] of oldFlows) {
      for (const detail of URL_KEYS) {
        const [before, after] = [textAt(flow, detail), textAt(nextFlows.get(name), detail)];
        if (before && after && before !== after) walk.report('security-url-changed', scene, { detail, before, after });
      }
    }
  }
}

function flowsOf(scheme: Node): Map<string, Node> {
  const single = textAt(scheme, 'flow') ?? (scheme.value.type === 'openIdConnect' ? 'openIdConnect' : undefined);
  if (single) return new Map([[SWAGGER_FLOWS.get(single) ?? single, scheme]]);
  return new Map(documentChildrenOf(at(scheme, 'flows')).map((flow) => [flow.key, flow]));
}

function scopesOf(flows: Map<string, Node>): Set<string> {
  return new Set([...flows.values()].flatMap((flow) => Object.keys(at(flow, 'scopes')?.value ?? {})));
}
