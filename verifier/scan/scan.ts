import type { ChangeSpec } from '../../schema/changespec.ts';
import { HeadwaterError } from '../../schema/errors.ts';
import type { ScanResult } from './site.ts';

/** Finds the lines of a repository that the specs' breaking and risky changes touch, in one pass. */
export async function scanRepository(dir: string, specs: readonly ChangeSpec[]): Promise<ScanResult> {
  throw new HeadwaterError('unavailable', `Cannot scan ${dir} for ${specs.length} specs: this build has no scanner.`);
}
