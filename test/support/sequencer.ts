import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Vitest orders files by size until it has timed them, and these are short files that run for long. */
const LONGEST = [
  'libraries/contract',
  'report/github/journey',
  'repair/proposals',
  'verify/verdicts',
  'repair/repair',
  'model/repair',
  'sandbox/containment',
  'languages/python/verdicts',
  'repository/pull',
  'providers/one-release',
  'repair/http',
  'repository/withheld',
];

/** Starts the longest files first, so that no worker is left alone with one at the end. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isLong = ({ moduleId }: TestSpecification) =>
      LONGEST.some((name) => moduleId.endsWith(`/test/${name}.test.ts`));
    const sorted = await super.sort(files);
    return [...sorted.filter(isLong), ...sorted.filter((file) => !isLong(file))];
  }
}
