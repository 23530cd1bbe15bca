import { strToU8, zipSync } from 'fflate';
import { sha256 } from '../../platform/hash.ts';
import { faultyServer } from './collector.ts';
import { sendWithEtag, tarball } from './registry.ts';

function distribution(name, version, files, { sdist, requiresPython }) {
  const stem = `${name.replaceAll('-', '_')}-${version}`;
  const metadata = `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\nRequires-Python: ${requiresPython}\n`;
  if (sdist) return { filename: `${stem}.tar.gz`, archive: tarball({ 'PKG-INFO': metadata, ...files }, stem) };
  const entries = Object.entries({ ...files, [`${stem}.dist-info/METADATA`]: metadata });
  const archive = zipSync(Object.fromEntries(entries.map(([path, text]) => [path, strToU8(text)])), {
    mtime: '2020-01-01',
  });
  return { filename: `${stem}-py3-none-any.whl`, archive };
}

function htmlPage(files) {
  const links = files.map(({ filename, url, hashes, yanked }) => {
    const mark = yanked ? ` data-yanked="${yanked === true ? '' : yanked}"` : '';
    return `<a href="${url}#sha256=${hashes.sha256}"${mark}>${filename}</a><br>`;
  });
  return ['<!DOCTYPE html><html><body>', ...links, '</body></html>'].join('\n');
}

/** A Simple API index on loopback until the test ends, in JSON unless `html`. Give `env` to the command. */
export async function pypiIndex({ html = false } = {}) {
  const projects = new Map();
  const archives = new Map();

  const server = await faultyServer((request, response) => {
    const [, area, name] = request.url.split('/');
    if (area === 'files' && archives.has(name)) return response.end(archives.get(name));
    const files = projects.get(name);
    if (!files) return response.writeHead(404).end();
    const body = html ? htmlPage(files) : JSON.stringify({ meta: { 'api-version': '1.1' }, name, files });
    const type = html ? 'text/html' : 'application/vnd.pypi.simple.v1+json';
    sendWithEtag(request, response, body, { 'content-type': type });
  });

  return {
    ...server,
    env: { PIP_INDEX_URL: `${server.url}/simple` },

    /** Uploads `files` (path to source) as a wheel or an sdist. Gives the file's live entry, to yank it or spoil its hash. */
    publish(name, version, files = {}, { sdist = false, requiresPython = '>=3.9', yanked = false } = {}) {
      const { filename, archive } = distribution(name, version, files, { sdist, requiresPython });
      const listed = projects.get(name) ?? [];
      const entry = {
        filename,
        url: `../../files/${filename}`,
        hashes: { sha256: sha256(archive) },
        'requires-python': requiresPython,
        'upload-time': new Date(Date.UTC(2025, 0, 1 + listed.length)).toISOString(),
        yanked,
      };
      projects.set(name, [...listed, entry]);
      archives.set(filename, archive);
      return entry;
    },
  };
}
