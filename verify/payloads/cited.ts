import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { diskArtifacts } from '../../artifacts/disk.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import type { ChangeSpec, Citation } from '../../schema/changespec.ts';

const MOST_BYTES = 128 * 1024 * 1024;

export interface ArtifactSources {
  cacheFolder: string;
  upstreams: Upstreams;
  /** Asks the Headwater server that the spec came from. */
  fetchArtifact?: (sha256: string) => Promise<Uint8Array>;
  onMissingArtifact?: (sha256: string) => void;
  /** The code has no patch, so a package that its spec read in outline is not needed in full. */
  isUnpatched?: boolean;
}

async function localFile(url: URL): Promise<Uint8Array | undefined> {
  const facts = await stat(url);
  return facts.isFile() && facts.size <= MOST_BYTES ? readFile(url) : undefined;
}

/** The bytes that a spec cites, from the first place that has exactly them. */
export async function citedBytes(spec: ChangeSpec, citation: Citation, sources: ArtifactSources): Promise<Uint8Array> {
  const { upstreams, cacheFolder, fetchArtifact } = sources;
  const [cited] = citation.role === 'package' ? (spec.appliesTo?.packages ?? []) : [];
  const version = citation.side === 'old' ? spec.from : spec.to;
  const atItsAddress = async () => {
    if (citation.url.startsWith('file:')) return localFile(new URL(citation.url));
    if (cited && version) return (await upstreams[cited.ecosystem].fetch(cited.name, version)).bytes;
    return (await upstreams.http.get(citation.url, { maxBytes: MOST_BYTES })).bytes;
  };
  const places = [
    () => diskArtifacts(path.join(cacheFolder, 'artifacts')).get(citation.sha256),
    async () => fetchArtifact?.(citation.sha256),
    atItsAddress,
  ];
  for (const place of places) {
    const bytes = await place().catch(() => undefined);
    if (bytes && sha256(bytes) === citation.sha256) return bytes;
  }
  sources.onMissingArtifact?.(citation.sha256);
  throw new HeadwaterError('unavailable', `${citation.url} cannot be fetched with the hash that the spec cites.`);
}
