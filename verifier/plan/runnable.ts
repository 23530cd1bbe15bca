import { isEnacted } from '../payloads/targets.ts';
import type { EntryPoint } from '../scan/site.ts';
import type { PlannedSite } from './plan.ts';

const TEST_FILE =
  /(^|\/)(__tests__|__mocks__|tests?|e2e)\/|[._](test|spec)\.\w+$|(^|\/)(test_[^/]*|tests|conftest)\.py$/;

/** A folder named `test` may also be a route. */
export function isInTest({ file, framework }: Pick<EntryPoint, 'file' | 'framework'>): boolean {
  return TEST_FILE.test(file) && (framework === 'function' || framework === 'module');
}

/** Why a site is left out of the runs, if it is. */
export function reasonNotToRun({ change, file, entryPoints }: PlannedSite): string | undefined {
  if (!isEnacted(change)) return `it breaks only in some cases: ${change.summary}`;
  const isTestCode = TEST_FILE.test(file) && entryPoints.every(isInTest);
  return isTestCode ? `it is in a test, which may need updating: ${change.summary}` : undefined;
}
