// What Java and Kotlin share: Maven's registry, and the form of an import.
import { type Code, namesMatching } from '../code-text.ts';
import type { PackageImport, PackageSystem } from '../language.ts';
import { numberedVersioning } from '../versions.ts';

/** A package is named `group:artifact`. */
export const mavenPackages: PackageSystem = {
  ecosystem: 'maven',
  registry: 'Maven',
  versioning: numberedVersioning,
  manifestFiles: /(?:^|\/)pom\.xml$|\.(?:gradle(?:\.kts)?|versions\.toml)$/,
  loadManifests: async () => (await import('./manifests.ts')).mavenManifests,
};

/** Gradle's source sets, such as `src/integrationTest/`. */
export const JVM_TEST_FILES = /(?:^|\/)src\/(?:test\w*|\w+Test)\//;

export function jvmImportsIn(code: Code): PackageImport[] {
  return namesMatching(code, /^[ \t]*import[ \t]+(?:static[ \t]+)?(\w+(?:\.\w+)*)/gm);
}
