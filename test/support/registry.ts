import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { faultyServer } from './collector.ts';

/** A gzipped tar archive of `files` (path to content) under one top folder. The same files give the same bytes. */
export function tarball(files, top = 'package') {
  const blocks = Object.entries(files).flatMap(([name, content]) => {
    const body = Buffer.from(content);
    const header = new Header({
      path: `${top}/${name}`,
      size: body.length,
      mode: 0o644,
      type: 'File',
      mtime: new Date(0),
    });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** Answers with an ETag, and with 304 when the request has it. */
export function sendWithEtag(request, response, body, headers = {}) {
  const etag = `"${createHash('sha1').update(body).digest('hex')}"`;
  if (request.headers['if-none-match'] === etag) response.writeHead(304, { etag }).end();
  else response.writeHead(200, { etag, ...headers }).end(body);
}

/**
 * An npm registry on loopback until the test ends. Give `env` to the command or to `createUpstreams`.
 * With `mirror` it sends no ETag, and with `token` it refuses requests without it.
 */
export async function npmRegistry({ mirror = false, token = undefined } = {}) {
  const packuments = new Map();
  const tarballs = new Map();

  const server = await faultyServer((request, response) => {
    const name = decodeURIComponent(request.url.slice(1));
    if (token && request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    if (tarballs.has(name)) return response.end(tarballs.get(name));
    if (!packuments.has(name)) return response.writeHead(404).end('{"error":"Not found"}');
    const body = JSON.stringify(packuments.get(name));
    return mirror ? response.end(body) : sendWithEtag(request, response, body);
  });
  const tarballPath = (name, version) => `${name}/-/${name.split('/').at(-1)}-${version}.tgz`;

  return {
    ...server,
    env: { npm_config_registry: `${server.url}/` },

    /**
     * Publishes `files`, with a package.json that names `index.d.ts` unless they have their own.
     * `manifest` adds to it, `bytes` replaces the whole tarball, and `tag` is moved to this version.
     */
    publish(name, version, files = {}, { manifest = {}, bytes = undefined, tag = 'latest', time = undefined } = {}) {
      const types = 'index.d.ts' in files ? { types: 'index.d.ts' } : {};
      const fields = { name, version, ...types, ...manifest };
      const archive = bytes ?? tarball({ 'package.json': JSON.stringify(fields), ...files });
      const integrity = `sha512-${createHash('sha512').update(archive).digest('base64')}`;
      const packument = packuments.get(name) ?? { name, 'dist-tags': {}, versions: {}, time: {} };
      const day = Object.keys(packument.time).length;
      packument.versions[version] = {
        ...fields,
        dist: { tarball: `${server.url}/${tarballPath(name, version)}`, integrity },
      };
      packument.time[version] ??= time ?? new Date(Date.UTC(2025, 0, 1 + day)).toISOString();
      packument['dist-tags'][tag] = version;
      packuments.set(name, packument);
      tarballs.set(tarballPath(name, version), archive);
      return archive;
    },

    /** The live package document, to deprecate or remove a version. */
    packument: (name) => packuments.get(name),

    /** Serves other bytes for a version while its listed hash stays. */
    serveInstead: (name, version, bytes) => tarballs.set(tarballPath(name, version), bytes),
  };
}
