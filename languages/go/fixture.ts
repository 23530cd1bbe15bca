import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'example.test/acme/acme-go' },
  manifests: {
    'go.mod': 'module example.test/shop\n\ngo 1.23\n\nrequire (\n\texample.test/acme/acme-go v1.2.0\n)\n',
  },
  code: {
    'shop/connection.go': `package shop

import (
	"os"
	acme "example.test/acme/acme-go/client"
	// "retired", which asked for "acme-small"
)

var quote, home, model = '"', "https://example.test/#top", \`acme-large\`
var client = acme.New(os.Getenv("KEY"))
`,
  },
  testFile: 'shop/connection_test.go',
} satisfies LanguageFixture;
