import { readFileSync } from 'node:fs';
import type { Hono } from 'hono';
import { sha256 } from '../../platform/hash.ts';
import { packagePath } from '../../platform/package-path.ts';
import { decodeText } from '../../text/decode.ts';

const TYPES = { 'style.css': 'text/css', 'script.js': 'text/javascript', 'icon.svg': 'image/svg+xml' };
type Name = keyof typeof TYPES;

const loaded = new Map<Name, { text: string; href: string }>();

/** A static file. Its address holds its hash, so a browser may keep it for good. */
export function asset(name: Name): { text: string; href: string } {
  let file = loaded.get(name);
  if (!file) {
    const text = decodeText(readFileSync(packagePath('api/web/static', name)));
    file = { text, href: `/static/${name}?v=${sha256(text).slice(0, 10)}` };
    loaded.set(name, file);
  }
  return file;
}

export function mountAssets(app: Hono): void {
  for (const name of Object.keys(TYPES) as Name[]) {
    app.get(`/static/${name}`, ({ req }) => {
      const { text, href } = asset(name);
      const headers = {
        'content-type': `${TYPES[name]}; charset=utf-8`,
        'x-content-type-options': 'nosniff',
        'cache-control': req.url.endsWith(href) ? 'public, max-age=31536000, immutable' : 'no-cache',
      };
      return new Response(text, { headers });
    });
  }
}
