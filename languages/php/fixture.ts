import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'acme/acme-php', module: 'Acme' },
  manifests: {
    'composer.json': '{\n  "require": { "php": "^8.2", "acme/acme-php": "^1.0" }\n}\n',
    'composer.lock': '{\n  "packages": [{ "name": "acme/acme-php", "version": "v1.2.0" }]\n}\n',
  },
  code: {
    'src/Connection.php': `<?php
use Acme\\Client;
# use retired\\Client; it asked for "acme-small"
#[Model(home: "https://example.test/#top", name: 'acme-large')]
class Connection {}
`,
  },
  testFile: 'src/Tests/ConnectionTest.php',
} satisfies LanguageFixture;
