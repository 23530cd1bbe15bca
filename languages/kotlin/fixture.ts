import type { LanguageFixture } from '../fixture.ts';

export default {
  sdk: { name: 'test.acme:acme-kotlin' },
  manifests: {
    'build.gradle.kts': 'dependencies {\n  implementation("test.acme:acme-kotlin:$acmeVersion")\n}\n',
    'gradle.properties': 'acmeVersion=1.2.0\n',
  },
  code: {
    'src/main/kotlin/Connection.kt': `import test.acme.Client as Acme
/* import retired.Client; it asked for "acme-small" */
val home = "https://example.test/#top"
val model = """acme-large"""
`,
  },
  testFile: 'src/commonTest/kotlin/ConnectionTest.kt',
} satisfies LanguageFixture;
