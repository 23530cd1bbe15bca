// Vitest's V8 coverage, which sees only the tests' own process, plus the lines that the built command ran for them.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { mergeProcessCovs, type ProcessCov } from '@bcoe/v8-coverage';
import v8Coverage from '@vitest/coverage-v8';
import convert from 'ast-v8-to-istanbul';
import { type CoverageProviderModule, parseAstAsync } from 'vitest/node';
import { MODULE_PREFIX } from '../cli/launcher.ts';

/** What V8 wrote for each run of the command, merged, and without what is not ours. */
function commandCoverage(folder: string): ProcessCov {
  const built = pathToFileURL(path.resolve('dist')).href;
  let merged: ProcessCov = { result: [] };
  for (const name of readdirSync(folder)) {
    const text = readFileSync(path.join(folder, name), 'utf8');
    // A process that a test killed may have written only a part.
    const { result }: ProcessCov = text.trimEnd().endsWith('}') ? JSON.parse(text) : { result: [] };
    merged = mergeProcessCovs([
      merged,
      { result: result.filter(({ url }) => url.startsWith(built) && existsSync(new URL(`${url}.map`))) },
    ]);
  }
  return merged;
}

/**
 * The bundler writes a call of an import as `(0,import_file.name)()`, and maps only the name to the source. Without the
 * brackets, a statement that begins so is found on its own line. Every offset stays as it was.
 */
function withPlainCalls(code: string): string {
  return code.replace(/(?<=[;{})])\(0,(import_\w+\.[\w$]+)\)(?=\()/g, '   $1 ');
}

/** By source file, the lines on which a statement that ran begins. */
async function linesRun({ result }: ProcessCov): Promise<Map<string, Set<number>>> {
  const lines = new Map<string, Set<number>>();
  for (const coverage of result) {
    const chunk = fileURLToPath(coverage.url);
    const code = readFileSync(chunk, 'utf8');
    const sourceMap = JSON.parse(readFileSync(`${chunk}.map`, 'utf8'));
    if (sourceMap.sources.every((source: string) => source.includes('node_modules'))) continue;
    const files = await convert({
      code,
      sourceMap,
      coverage,
      wrapperLength: MODULE_PREFIX.length,
      ast: parseAstAsync(withPlainCalls(code)),
    });
    for (const [file, { statementMap, s: counts }] of Object.entries(files)) {
      const run = Object.entries(statementMap).flatMap(([id, { start }]) => (counts[id] ? start.line : []));
      lines.set(file, new Set([...(lines.get(file) ?? []), ...run]));
    }
  }
  return lines;
}

const withCommand: CoverageProviderModule = {
  ...v8Coverage,
  async getProvider() {
    const { V8CoverageProvider } = await import('@vitest/coverage-v8/dist/provider.js');
    const folder = mkdtempSync(path.join(os.tmpdir(), 'headwater-coverage-'));
    // The build and test/support/cli.ts look for it.
    process.env.COMMAND_COVERAGE = folder;
    return new (class extends V8CoverageProvider {
      override async generateCoverage(context: { allTestsRun?: boolean }) {
        const map = await super.generateCoverage({ ...context, allTestsRun: true });
        const run = await linesRun(commandCoverage(folder));
        rmSync(folder, { recursive: true, force: true });
        for (const file of map.files()) {
          const { statementMap, s: counts } = map.fileCoverageFor(file);
          for (const [id, { start }] of Object.entries<{ start: { line: number } }>(statementMap)) {
            if (run.get(file)?.has(start.line)) counts[id] ||= 1;
          }
        }
        return map;
      }
    })();
  },
};

export default withCommand;
