import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'acme-sdk' },
  manifests: {
    'Cargo.toml': '[package]\nname = "shop"\n\n[dependencies]\nacme-sdk = { version = "1.0", features = ["tls"] }\n',
    'Cargo.lock':
      '[[package]]\nname = "acme-sdk"\nversion = "0.9.0"\n\n[[package]]\nname = "acme-sdk"\nversion = "1.2.0"\n',
  },
  code: {
    'src/connection.rs': `use acme_sdk::Client;
// use retired::Client; it asked for "acme-small"
const NAMES: [&'static str; 2] = ["https://example.test/#top", r#"acme-large"#];
`,
  },
  testFile: 'src/connection/tests.rs',
} satisfies LanguageFixture;
