import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'acme' },
  manifests: {
    Gemfile: 'source "https://gems.example.test"\n\ngem "acme", "~> 1.0"\n',
    'Gemfile.lock': 'GEM\n  specs:\n    acme (1.2.0)\n      json (>= 2)\n\nDEPENDENCIES\n  acme (~> 1.0)\n',
  },
  code: {
    'lib/connection.rb': `require "acme"
# require "retired"
=begin
It asked for "acme-small".
=end
PATTERN, HOME, MODEL = /#{PREFIX}/, "https://example.test/#top", 'acme-large'
`,
  },
  testFile: 'spec/connection_spec.rb',
} satisfies LanguageFixture;
