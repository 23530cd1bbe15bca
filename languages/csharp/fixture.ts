import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'Acme.Net', module: 'Acme' },
  manifests: {
    'Shop.csproj': '<Project>\n  <ItemGroup><PackageReference Include="Acme.net" /></ItemGroup>\n</Project>\n',
    'Directory.Packages.props':
      '<Project>\n  <ItemGroup><PackageVersion Include="Acme.Net" Version="1.2.0" /></ItemGroup>\n</Project>\n',
  },
  code: {
    'Connection.cs': `using Acme.Billing;
// using retired; it asked for "acme-small"
class Connection {
  string folder = @"C:\\shop\\", home = "https://example.test/#top", model = "acme-large";
}
`,
  },
  testFile: 'Shop.UnitTests/ConnectionTests.cs',
} satisfies LanguageFixture;
