import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';

const MEMORY = '/dev/shm';
/** A container may have only 64 MB there. */
const hasRoomInMemory = existsSync(MEMORY) && statfsSync(MEMORY).bavail * statfsSync(MEMORY).bsize > 2 ** 30;

/** For a service's data. It is in memory where that can be, so that no commit waits for the disk. */
export const serviceFolder = () => temporaryFolder({}, hasRoomInMemory ? MEMORY : undefined);

/** A folder holding `files` (path to content), removed when the test ends. */
export function temporaryFolder(files = {}, parent = os.tmpdir()) {
  const folder = realpathSync(mkdtempSync(path.join(parent, 'headwater-test-')));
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
