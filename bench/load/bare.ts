// Hono with nothing behind it: a 304, and `c.json` of the page in the file that is its argument.
import { readFileSync } from 'node:fs';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

const page = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const app = new Hono()
  .get('/unchanged', (context) => context.body(null, 304))
  .get('/page', (context) => context.json(page));
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send?.(`http://127.0.0.1:${port}`));
