import { describe, expect, it } from 'vitest';
import { retirementsIn } from './reading.ts';

const FIRST = '## November 3, 2025\n\n`atlas-1` will be shut down on March 3, 2026. Use `atlas-2` instead.\n';
const followedBy = (sentence) => retirementsIn(`# Changes\n\n## December 1, 2025\n\n${sentence}\n\n${FIRST}`);

describe('a later sentence', () => {
  it.each([
    'The retirement of `atlas-1` is postponed until June 9, 2026.',
    '`atlas-1` will remain available until June 9, 2026.',
    'The shutdown date of `atlas-1` has changed from March 3, 2026 to June 9, 2026.',
    'We have extended support for `atlas-1` through June 9, 2026.',
    "We're pushing back the `atlas-1` shutdown to June 9, 2026.",
    '`atlas-1` will now be retired on June 9, 2026 instead of March 3, 2026.',
    '`atlas-1`, previously scheduled for removal on March 3, 2026, will now be removed on June 9, 2026.',
    'The new retirement date for `atlas-1` is June 9, 2026 (was March 3, 2026).',
    '`atlas-1` will not be shut down on March 3, 2026, but on June 9, 2026.',
    '`atlas-1` will not be retired until June 9, 2026.',
    'The March 3, 2026 shutdown of `atlas-1` has been delayed to June 9, 2026.',
    'You can keep using `atlas-1` until June 9, 2026.',
    'Access to `atlas-1` now ends on June 9, 2026.',
    "`atlas-1`'s sunset has moved to June 9.",
    'We heard you: `atlas-1` stays online through June 9, 2026.',
    '`atlas-1` was due to retire on March 3, 2026. It will now retire on June 9, 2026.',
    '`atlas-1` will no longer be shut down on March 3, 2026. The new date is June 9, 2026.',
    '`atlas-1` will be shut down on ~~March 3, 2026~~ June 9, 2026.',
    'We have deferred the removal of `atlas-1` to 9 June 2026.',
    'The deadline to migrate off `atlas-1` has been extended to June 9, 2026.',
    'Update: end of life for `atlas-1` is now 2026-06-09.',
    'We are delaying the deprecation of the `atlas-1` model until June 9th, 2026.',
    '`atlas-1` will continue to work until June 9, 2026, three months longer than announced.',
    'Rather than March 3, 2026, `atlas-1` will be turned off on June 9, 2026.',
    'Support for `atlas-1` has been extended until June 9, 2026.',
    'We moved the retirement of `atlas-1` from March 3 to June 9.',
    '`atlas-1` gets more time: its shutdown is now planned for June 9, 2026.',
    'We originally said that `atlas-1` would be retired on March 3, 2026; it will now be retired on June 9, 2026.',
    'The sunset of atlas-1 slips to June 9, 2026.',
    '`atlas-1` retirement postponed to June 9, 2026',
    'Customers now have until June 9, 2026 to migrate from `atlas-1`.',
  ])('puts the date off: %s', async (sentence) => {
    expect(await followedBy(sentence)).toEqual(['atlas-1 2026-06-09 → atlas-2']);
  });

  it.each([
    'The shutdown of `atlas-1` has been rescheduled to February 9.',
    'The shutdown of `atlas-1`, planned for March 3, 2026, has been rescheduled to February 9, 2026.',
    'We have brought the retirement of `atlas-1` forward to February 9, 2026.',
    'The removal of `atlas-1` has moved from March 3, 2026 to February 9, 2026.',
    '`atlas-1` will be shut down on February 9, 2026, earlier than the March 3, 2026 date that we gave.',
    '`atlas-1` will be retired on February 9, 2026, not March 3, 2026.',
    'Correction: `atlas-1` stops working on February 9, 2026.',
  ])('brings it forward: %s', async (sentence) => {
    expect(await followedBy(sentence)).toEqual(['atlas-1 2026-02-09 → atlas-2']);
  });

  it.each([
    '`atlas-1` will no longer be shut down on March 3, 2026.',
    'We have cancelled the retirement of `atlas-1`.',
    'The shutdown of `atlas-1` on March 3, 2026 has been called off.',
    "`atlas-1` won't be retired after all.",
    'We no longer plan to remove `atlas-1`.',
    '`atlas-1` is no longer deprecated.',
    'The sunset of `atlas-1` is postponed indefinitely.',
    'We have decided not to retire `atlas-1` on March 3, 2026.',
    'The planned removal of `atlas-1` will not go ahead.',
    'We are reversing our decision to shut down `atlas-1`.',
    '`atlas-1` is no longer scheduled for retirement.',
    '`atlas-1` will remain available indefinitely.',
  ])('calls it off: %s', async (sentence) => {
    expect(await followedBy(sentence)).toEqual(['atlas-1 not 2026-03-03']);
  });

  it.each([
    'Rate limits for `atlas-1` double on January 5, 2026.',
    'Fine-tuning of `atlas-1` will be discontinued on January 5, 2026.',
    '`atlas-1` is now deprecated.',
    'New customers will no longer be able to use `atlas-1` from January 5, 2026.',
    '`atlas-1` will be removed from the playground on January 5, 2026.',
    'The price change for `atlas-1` has been postponed to January 5, 2026.',
    '`atlas-1` will no longer accept images on January 5, 2026.',
    '`atlas-2` will remain available until at least January 5, 2028.',
  ])('leaves it alone: %s', async (sentence) => {
    expect(await followedBy(sentence)).toEqual(['atlas-1 2026-03-03 → atlas-2']);
  });
});

it('takes the newer word where the page lists the oldest first', async () => {
  const page = `${FIRST}\n## December 1, 2025\n\n\`atlas-1\` will be shut down on February 9, 2026.`;
  expect(await retirementsIn(page)).toEqual(['atlas-1 2026-02-09 → atlas-2']);
});

it('takes an update within the same post', async () => {
  const page = `${FIRST}\nUpdate: the shutdown has been moved to February 9, 2026.`;
  expect(await retirementsIn(page)).toEqual(['atlas-1 2026-02-09 → atlas-2']);
});

it('lets a shutdown that was called off be announced again', async () => {
  const off = '## December 1, 2025\n\n`atlas-1` will not be retired.\n\n';
  const page = `## May 4, 2026\n\n\`atlas-1\` will be retired on July 1, 2026.\n\n${off}${FIRST}`;
  expect(await retirementsIn(page)).toEqual(['atlas-1 2026-07-01 → atlas-2']);
});
