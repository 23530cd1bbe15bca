import { expect, it } from 'vitest';
import { requireStrongAdminToken } from '../../api/guesses.ts';
import { ADMIN_TOKEN, testService } from '../support/service.ts';

const guesses = Array.from({ length: 40 }, (_, index) => `guess-${index}`);
const tally = (answers) => [401, 429].map((status) => answers.filter((answer) => answer.status === status).length);

/** Its clock stands still, so that no allowance comes back by itself. */
function frozenService() {
  let time = Date.now();
  const advance = (milliseconds) => {
    time += milliseconds;
  };
  return testService({ workers: false, clock: { now: () => new Date(time), advance } });
}

it.each(['a', 'admin-password', 'abababababababababab'])('refuses %s as the admin token', (token) => {
  expect(() => requireStrongAdminToken(token)).toThrow('openssl rand -hex 32');
});

it('stops telling a right guess from a wrong one, and goes on serving the tokens that it made', async () => {
  const service = await frozenService();
  const subscriber = await service.subscribe();
  expect(tally(await Promise.all(guesses.map((guess) => service.as(guess).get('/v1/tokens'))))).toEqual([20, 20]);
  const right = await service.admin.get('/v1/tokens');
  expect([right.status, right.headers.get('retry-after')]).toEqual([429, '3']);
  expect((await service.as('x'.repeat(64)).get('/v1/feed')).status).toBe(429);
  expect((await subscriber.api.get('/v1/feed')).status).toBe(200);

  service.clock.advance(3000);
  for (const _ of guesses) expect((await service.admin.get('/v1/tokens')).status).toBe(200);
});

it('takes a program that repeats one wrong token for no guesser', async () => {
  const service = await frozenService();
  for (const _ of guesses) expect((await service.as('revoked').get('/v1/feed')).status).toBe(401);
  expect((await service.admin.get('/v1/tokens')).status).toBe(200);
});

it('slows the sign-in form alike', async () => {
  const { url, clock } = await frozenService();
  const signIn = (token) =>
    fetch(`${url}/sign-in`, {
      method: 'POST',
      body: new URLSearchParams({ token }),
      headers: { origin: url },
      redirect: 'manual',
    });
  expect(tally(await Promise.all(guesses.map(signIn)))).toEqual([20, 20]);
  expect(await (await signIn(ADMIN_TOKEN)).text()).toContain('Try again in 3 s');
  clock.advance(3000);
  expect((await signIn(ADMIN_TOKEN)).status).toBe(303);
});
