import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'acme' },
  manifests: {
    'pyproject.toml': '[project]\nname = "shop"\ndependencies = ["acme>=1.0"]\n',
    'uv.lock': 'version = 1\n\n[[package]]\nname = "acme"\nversion = "1.2.0"\n',
  },
  code: {
    'shop/connection.py': `import acme
# import retired; it asked for "acme-small"
client = acme.Acme()
home, model = "https://example.test/#top", """acme-large"""
`,
    'shop/renewal.py': `from .connection import client
def renewal(id):
    lease = client.leases.retrieve(id)
    return lease.renews_at
`,
  },
  testFile: 'shop/test_renewal.py',
  reading: { site: { file: 'shop/renewal.py', line: 4 }, invalid: 'def renewal(:\n' },
} satisfies LanguageFixture;
