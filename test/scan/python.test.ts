import { expect, test } from 'vitest';
import { change, documentSpec, expectMarkedSites, sdkSpec, specOf } from './support.ts';

test.each([
  ['an npm SDK', sdkSpec],
  ['a document', documentSpec],
])('a change on the wire, from %s, is found in Python', async (_, spec) => {
  const files = {
    'src/shop/__init__.py': '',
    'src/shop/acme.py': `
      import acme
      from acme import AcmeClient, Lease
      from . import rows
      from shop.format import when

      async def sync(id):
          lease = acme.Lease.retrieve(id)
          use(lease.renews_at)  # read
          use(lease["renews_at"])  # read
          use(lease.get("renews_at"))  # read
          use(getattr(lease, "renews_at", None))  # read
          use(f"until {lease.to_dict()['renews_at']}")  # read
          use(hasattr(lease, "renews_at"), "renews_at" in lease, {"renews_at": 1})
          use(lease["items"]["data"][0].get("renews_at") or lease.renews_at)  # migrated
          use(lease.renews_at or lease["items"]["data"][0].renews_at)  # read
          use([each.renews_at for each in Lease.list(limit=1).auto_paging_iter()])  # read
          use((await AcmeClient("key").v1.leases.retrieve_async(id)).renews_at)  # read
          use((await asyncio.to_thread(acme.Lease.retrieve, id)).renews_at)  # read
          when(value=lease)
          if "renews_at" in lease:
              use(lease["renews_at"])  # migrated
          else:
              use(lease["items"]["data"][0]["renews_at"])
          if hasattr(lease, "renews_at"):
              use(lease.renews_at)  # read
          lease = rows.get(id)
          return lease.renews_at

      import asyncio
      def typed(leases: "list[acme.Lease] | None"):
          for index, lease in enumerate(leases):
              use(lease.renews_at)  # read`,
    'src/shop/rows.py': 'def get(id): return db.find(id)',
    'src/shop/format.py': 'def when(zone=None, value=None): return value.renews_at  # read',
  };
  await expectMarkedSites(files, spec);
});

test('narrows by if, match, dictionaries of handlers and methods named after events', async () => {
  await expectMarkedSites({
    'hooks.py': `
      import acme

      def hook(request):
          event = acme.Webhook.verify(request.body)
          payload = event["data"]["object"]
          if event["type"] == "checkout.completed":
              use(payload["lease"])
          elif event.type in ("bill.paid", "bill.failed"):
              use(payload["lease"])  # read
          if "lease" in event.type:
              use(payload.lease)
          match event.get("type"):
              case "checkout.completed":
                  use(payload.lease)
              case "bill.paid" | "bill.failed":
                  use(payload.lease)  # read
          handler = Handler()
          {"bill.paid": handler.paid, "checkout.completed": handler.done}.get(event.type, ignore)(payload)
          getattr(handler, "on_" + event.type.replace(".", "_"))(payload)

      class Handler:
          def paid(self, bill): return bill.lease  # read
          def done(self, checkout): return checkout.lease
          def on_bill_failed(self, bill): return bill.lease  # read
          def on_checkout_completed(self, checkout): return checkout.lease

      @hooks.handler("bill.paid")
      def registered(event): return event.data.object.lease  # read`,
  });
});

test("a change to one language's SDK touches only that language", async () => {
  const removed = (name) => change('symbol-removed', { kind: 'symbol', module: 'acme', name }, { layer: 'sdk' });
  const appliesTo = { packages: [{ ecosystem: 'pypi', name: 'acme', to: '2.0.0' }] };
  const files = {
    'a.py': `
      import acme as sdk
      from acme.error import Refused  # import
      sdk.api_key = "key"
      sdk.api_base = "url"  # call
      try:
          reply = sdk.Completion.create(prompt="a")  # call
          use(reply.choices[0].text)
          use(reply["choices"])  # result-read
      except sdk.error.Timeout as error:  # call
          pass
      sdk.Bill.preview()`,
    'a.js': "require('acme').Completion.create();",
  };
  await expectMarkedSites(files, specOf(['Completion', 'error', 'api_base'].map(removed), { appliesTo }), sdkSpec);
});

test('a client that a function stores in a global is seen by the others', async () => {
  const { gaps } = await expectMarkedSites({
    'a.py': `
      import acme
      shared = None
      def show(): return shared.leases.retrieve("a").renews_at  # read
      def start():
          global shared
          shared = acme.AcmeClient("key")`,
  });
  expect(gaps).toEqual([]);
});
