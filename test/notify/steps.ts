import { expect } from 'vitest';

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** Oldest first. */
export async function deliveriesOf({ admin }, webhookId = '') {
  return (await admin.get(`/v1/deliveries?limit=1000&webhookId=${webhookId}`)).body.items.reverse();
}

/** Waits until the log matches, and gives it. */
export async function logged(service, expected, webhookId = '') {
  await expect.poll(() => deliveriesOf(service, webhookId), { timeout: 20_000, interval: 20 }).toMatchObject(expected);
  return deliveriesOf(service, webhookId);
}

export async function addChannel({ admin }, settings) {
  const { status, body } = await admin.post('/v1/webhooks', {
    name: 'team',
    topics: ['releases', 'fleet'],
    ...settings,
  });
  expect(status, body.detail).toBe(201);
  return body;
}

export const withdraw = ({ admin }, { id }, reason = 'A mistake.') =>
  admin.post(`/v1/changespecs/${id}/withdraw`, { reason });
