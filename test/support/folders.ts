import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';

/** A folder holding `files` (path to content), removed when the test ends. */
export function temporaryFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'headwater-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** A folder that the tests of the current file share. It is removed when the run ends. */
export function folderOfTestFile(name) {
  const { testPath } = expect.getState();
  const folder = path.join(process.env.TEST_RUN_FOLDER, path.relative('.', testPath), name);
  mkdirSync(folder, { recursive: true });
  return folder;
}
