import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'acme' },
  manifests: {
    'package.json': '{\n  "dependencies": { "acme": "^1.0.0" }\n}\n',
    'package-lock.json': JSON.stringify({
      lockfileVersion: 3,
      packages: { '': { dependencies: { acme: '^1.0.0' } }, 'node_modules/acme': { version: '1.2.0' } },
    }),
  },
  code: {
    'src/client.ts': `import Acme from 'acme';
// import 'retired'; it asked for "acme-small"
export const client = new Acme();
export const home = 'https://example.test', model = \`acme-large\`;
`,
    'src/renewal.ts': `import { client } from './client';
export async function renewal(id: string) {
  const lease = await client.leases.retrieve(id);
  return lease.renews_at;
}
`,
  },
  testFile: 'src/renewal.test.ts',
  reading: { site: { file: 'src/renewal.ts', line: 4 }, invalid: 'export const = {' },
} satisfies LanguageFixture;
