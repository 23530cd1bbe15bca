import { expect, test } from 'vitest';
import { CLIENT, change, documentSpec, expectMarkedSites, scan, specOf } from './support.ts';

const handler = (body) => `
      ${CLIENT}
      export async function POST(request) {
        const event = client.webhooks.verify(await request.text());${body}
      }`;

test('a guard outranks a cast, also for a value taken before it', async () => {
  const { sites } = await expectMarkedSites({
    'a.ts': handler(`
        const checkout = event.data.object as Acme.Checkout;
        if (event.type === 'checkout.completed') use(checkout.lease);
        if (event.type === 'bill.paid') use(checkout.lease); // read
        if (event.type === 'payout.sent') use((event.data.object as Acme.Bill).lease);
        if (event.type === 'bill.new_since') use((event.data.object as Acme.Bill).lease); // read`),
  });
  expect(sites[0].why).toMatchObject({
    owner: 'Acme.Bill',
    origin: { kind: 'webhook', eventTypes: ['bill.paid'], line: 3 },
  });
});

test('narrows by switch, early return, sets, prefixes and named conditions', async () => {
  await expectMarkedSites({
    'a.ts': handler(`
        const { type, data: { object } } = event;
        switch (type) {
          case 'checkout.completed': use(object.lease); break;
          case 'lease.updated':
          case 'bill.paid': { use(object.lease); break; } // read
        }
        if (new Set(['bill.paid', 'bill.failed']).has(type)) use(object.lease); // read
        if (['checkout.completed'].includes(type) && object.lease) use(object.lease);
        if (type.startsWith('bill.')) use(object.lease); // read
        if (/^bill\\./.test(type)) use(object.lease); // read
        if (['bill.paid'].indexOf(type) !== -1) use(object.lease); // read
        switch (true) { case type === 'bill.paid': use(object.lease); } // read
        if (object.kind === 'bill') use(object.lease); // read
        const isCheckout = type === 'checkout.completed';
        if (!isCheckout && type !== 'bill.paid') return;
        if (isCheckout) return use(object.lease);
        use(object.lease); // read`),
  });
});

test("a caller's guard outranks the annotation of a function in another file", async () => {
  const { sites } = await expectMarkedSites({
    'a.ts': `import { onBill, onCheckout } from './b';${handler(`
        if (event.type === 'bill.paid') onBill(event);
        if (event.type === 'checkout.completed') onCheckout(event);`)}`,
    'b.ts': `
      import Acme from 'acme';
      export const onBill = (event: Acme.Event) => (event.data.object as Acme.Checkout).lease; // read
      export const onCheckout = (event: Acme.Event) => (event.data.object as Acme.Bill).lease;`,
  });
  expect(sites[0].why.steps).toMatchObject([{ file: 'a.ts', callee: 'onBill' }]);
});

test('narrows by maps of handlers, enums and registrations', async () => {
  await expectMarkedSites({
    'a.ts': `import { paid, completed } from './b'; import { Events } from './events';${handler(`
        const handlers = { [Events.Paid]: paid, 'checkout.completed': completed };
        await handlers[event.type]?.(event.data.object);`)}`,
    'events.ts': "export enum Events { Paid = 'bill.paid' }",
    'b.ts': `
      export const paid = (object) => object.lease; // read
      export const completed = (object) => object.lease;`,
    'c.ts': `
      bus.on('bill.failed', (event) => event.data.object.lease); // read
      bus.on('checkout.completed', (event) => event.data.object.lease);
      const map = new Map([['bill.paid', (bill) => bill.lease]]); // read`,
  });
});

test.each([
  ['an SDK', undefined],
  ['a document', documentSpec],
])('a guard reveals a body that no SDK parsed, by the spec of %s', async (_, spec) => {
  const files = {
    'a.js': `
      app.post('/hook', (request, response) => {
        const object = request.body.data.object;
        if (request.body.type === 'lease.updated') use(object.renews_at); // read
        if (request.body.type === 'checkout.completed') use(object.lease);
      });
      const reducer = (action) => action.type === 'lease.updated' && action.lease.renews_at;`,
  };
  await expectMarkedSites(files, ...(spec ? [spec] : []));
});

test('with no guard, a read is a site only if every event loses it, and otherwise a gap', async () => {
  const { gaps } = await expectMarkedSites({
    'a.ts': handler(`
        use(event.data.object.renews_at); // read
        use(event.data.object.lease);`),
  });
  expect(gaps).toMatchObject([{ kind: 'untraced', line: 5 }]);
});

test('finds the handler of an event that is no longer sent', async () => {
  const spec = specOf([change('webhook-removed', { kind: 'webhook', method: 'WEBHOOK', path: 'lease.paused' })]);
  const { sites } = await scan({ 'a.ts': handler("if (event.type === 'lease.paused') pause();") }, spec);
  expect(sites).toMatchObject([{ kind: 'event', line: 3 }]);
});
