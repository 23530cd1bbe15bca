import { expect, test } from 'vitest';
import { bestOf } from '../../repository/pull/mentions.ts';
import { change, draft } from '../support/specs.ts';

const told = (releasedOn, sunsetOn) => ({
  spec: draft({ releasedOn }),
  change: change('balance', { action: 'deprecated', sunsetOn }),
  site: { exposure: 'date', exposedOn: sunsetOn },
});

test('a sunset that was moved is due on the date that was given last', () => {
  const tellings = [told('2030-01-01', '2031-03-01'), told('2030-06-01', '2031-09-01')];
  for (const fact of [tellings, tellings.toReversed()]) expect(bestOf(fact).site.exposedOn).toBe('2031-09-01');
});
