// The provider's types on each side of a spec, read again from the artifacts that it cites.

import path from 'node:path';
import { derivedOnce } from '../../artifacts/derived.ts';
import type { PackageArchive } from '../../diff/sdk/package/surface.ts';
import { packageSystemOf } from '../../languages/languages.ts';
import type { InstalledPackage } from '../../languages/packages.ts';
import type { Json } from '../../languages/protocol.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import type { ChangeSpec, Citation } from '../../schema/changespec.ts';
import type { Ecosystem } from '../../schema/provider.ts';
import type { TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { decodeText } from '../../text/decode.ts';
import { type ArtifactSources, citedBytes } from './cited.ts';
import { isJsonObject } from './generate.ts';

export interface Contract {
  old: TypeGraph;
  /** Absent where only the spec's own `reach` is at hand. */
  next: TypeGraph | undefined;
  /** The provider's examples of the old side, by type name. */
  examples: Record<string, Json>;
  /** What an SDK's call gives, where no type says. */
  sketch?: TypeRef;
  uncertain: string[];
}

type Side = NonNullable<Citation['side']>;

const EMPTY_GRAPH: TypeGraph = { modules: {}, types: {}, operations: {}, events: {} };

async function packageGraph(ecosystem: Ecosystem, archive: PackageArchive): Promise<TypeGraph> {
  return (await packageSystemOf(ecosystem).readTypes?.(archive)) ?? EMPTY_GRAPH;
}

async function readGraph(
  spec: ChangeSpec,
  root: Citation,
  parts: Citation[],
  sources: ArtifactSources,
): Promise<TypeGraph> {
  const bytes = await citedBytes(spec, root, sources);
  if (root.role === 'document') {
    const { loadDocument } = await import('../../diff/openapi/read/document.ts');
    const { openApiGraph } = await import('../../diff/openapi/graph.ts');
    const read = parts.map(async (part) => ({
      name: part.name ?? '',
      bytes: await citedBytes(spec, part, sources),
      charset: part.charset,
    }));
    return openApiGraph(await loadDocument({ name: root.url, bytes, charset: root.charset }, await Promise.all(read)));
  }
  const [cited] = spec.appliesTo?.packages ?? [];
  const archive = {
    name: cited?.name ?? '',
    version: (root.side === 'old' && spec.from) || spec.to,
    sha256: root.sha256,
    bytes,
    focus: root.focus && { words: root.focus, rest: sources.isUnpatched ? ('outline' as const) : ('full' as const) },
  };
  const companions = parts.map(async (part) => {
    return { folder: part.name ?? '', sha256: part.sha256, bytes: await citedBytes(spec, part, sources) };
  });
  return packageGraph(cited?.ecosystem ?? 'npm', { ...archive, companions: await Promise.all(companions) });
}

/** Reading an SDK's types takes seconds, so the result is kept under the hashes of its inputs. */
function cached(inputs: unknown[], cacheFolder: string, read: () => Promise<TypeGraph>): Promise<TypeGraph> {
  return derivedOnce({ folder: path.join(cacheFolder, 'graphs'), madeBy: import.meta.url, inputs }, read);
}

async function graphOf(spec: ChangeSpec, side: Side, sources: ArtifactSources): Promise<TypeGraph | undefined> {
  const cited = spec.provenance.artifacts.filter((citation) => citation.side === side);
  const root = cited.find(({ role }) => role === 'package' || role === 'document');
  if (!root) return undefined;
  const parts = cited.filter(({ role }) => role === 'part');
  const inputs = [
    spec.source?.name,
    root.focus && [root.focus, sources.isUnpatched],
    ...[root, ...parts].map(({ sha256, charset = '' }) => sha256 + charset),
  ];
  return cached(inputs, sources.cacheFolder, () => readGraph(spec, root, parts, sources));
}

/** A spec from release notes cites no types. The repository's own copy of the SDK has them. */
async function installedGraph(sdk: InstalledPackage, sources: ArtifactSources): Promise<TypeGraph | undefined> {
  const archive = await packageSystemOf(sdk.ecosystem).fetchInstalled?.(sources.upstreams, sdk);
  return archive && cached([sdk.name, archive.sha256], sources.cacheFolder, () => packageGraph(sdk.ecosystem, archive));
}

/** An object of examples by type name, which may stand under one key such as `resources`. */
async function examplesOf(spec: ChangeSpec, graph: TypeGraph, sources: ArtifactSources): Promise<Record<string, Json>> {
  const cited = spec.provenance.artifacts.find(({ role, side }) => role === 'examples' && side !== 'new');
  if (!cited) return {};
  const document: Json = JSON.parse(decodeText(await citedBytes(spec, cited, sources), cited.charset));
  const holders = isJsonObject(document) ? [document, ...Object.values(document)].filter(isJsonObject) : [];
  return holders.find((holder) => Object.keys(holder).some((name) => Object.hasOwn(graph.types, name))) ?? {};
}

/** `sdk` is the repository's copy of the provider's SDK, if it has one whose types can be fetched. */
export async function loadContract(
  spec: ChangeSpec,
  sources: ArtifactSources,
  sdk?: InstalledPackage,
): Promise<Contract> {
  const uncertain: string[] = [];
  const without = (what: string) => (error: unknown) => {
    if (!(error instanceof HeadwaterError || error instanceof SyntaxError)) throw error;
    uncertain.push(`Payloads were made without ${what}. ${messageOf(error)}`);
    return undefined;
  };
  const full = await graphOf(spec, 'old', sources).catch(without("the provider's full types"));
  const next = full && (await graphOf(spec, 'new', sources).catch(without("the provider's new types")));
  const own = full ?? spec.reach ?? (sdk && (await installedGraph(sdk, sources).catch(without("the SDK's types"))));
  const old = own ?? EMPTY_GRAPH;
  const examples = await examplesOf(spec, old, sources).catch(without("the provider's examples"));
  return { old, next, examples: examples ?? {}, uncertain };
}
