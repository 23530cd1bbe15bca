import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'test.acme:acme-java' },
  manifests: {
    'pom.xml': `<project>
  <properties><acme.version>1.2.0</acme.version></properties>
  <dependencies>
    <dependency>
      <groupId>test.acme</groupId>
      <artifactId>acme-java</artifactId>
      <version>\${acme.version}</version>
    </dependency>
  </dependencies>
</project>
`,
  },
  code: {
    'src/main/java/shop/Connection.java': `import test.acme.Client;
// import retired.Client; it asked for "acme-small"
class Connection {
  char quote = '"'; String home = "https://example.test/#top", model = "acme-large";
}
`,
  },
  testFile: 'src/integrationTest/java/shop/ConnectionTest.java',
} satisfies LanguageFixture;
