import { expect, test } from 'vitest';
import { CLIENT, change, documentSpec, expectMarkedSites, specOf } from './support.ts';

test("values pass through Python's patterns, comprehensions and built-in functions", async () => {
  await expectMarkedSites(
    {
      'app.py': `
      import acme, asyncio, functools, itertools, typing
      async def run(id, row):
          lease = acme.Lease.retrieve(id)
          leases = [lease]
          match lease:
              case {"renews_at": when}: # destructured-read
                  print(when)
          match row:
              case {"renews_at": when}:
                  print(when)
          match lease:
              case same:
                  same.renews_at # read
          if (found := acme.Lease.retrieve(id)):
              found.renews_at # read
          (lease if id else None).renews_at # read
          next(iter(leases)).renews_at # read
          max(leases, key=lambda item: item.renews_at) # read
          list(map(lambda item: item.renews_at, leases)) # read
          list(filter(lambda item: item.renews_at, leases)) # read
          itertools.groupby(leases, lambda item: item.renews_at) # read
          for index, item in enumerate(leases):
              item.renews_at # read
          for own, theirs in zip([row], leases):
              own.renews_at
              theirs.renews_at # read
          first, _ = await asyncio.gather(asyncio.to_thread(acme.Lease.retrieve, id), row)
          first.renews_at # read
      `,
    },
    documentSpec,
  );
});

test("values pass through JavaScript's rarer syntax and built-in functions", async () => {
  await expectMarkedSites({
    'client.ts': CLIENT,
    'parts.ts': `
      import { client } from './client';
      export const { lease, others: [other = null] } = { lease: await client.leases.retrieve(id), others: [row] };
      export namespace Leases {
        export const load = (id) => client.leases.retrieve(id);
      }
      `,
    'app.tsx': `
      import { client } from './client';
      import { lease, Leases } from './parts';
      const views = { Row: ({ item }) => item.renews_at }; // read
      export async function run(id, row) {
        lease.renews_at; // read
        (await Leases.load(id)).renews_at; // read
        let cached;
        cached ??= await client.leases.retrieve(id);
        cached.renews_at; // read
        const [settled] = await Promise.allSettled([client.leases.retrieve(id)]);
        settled.value.renews_at; // read
        (await Promise.race([client.leases.retrieve(id)])).renews_at; // read
        for (const item of Object.values({ cached })) item.renews_at; // read
        for (const [, item] of Object.entries({ cached })) item.renews_at; // read
        const due = (item) => item.renews_at; // read
        due.apply(null, [cached]);
        return <views.Row item={cached} />;
      }
      `,
  });
});

test('a field whose type changed is a site only where what is sent does not fit', async () => {
  const sent = (name) => ({
    kind: 'property',
    in: 'body',
    name,
    method: 'POST',
    path: '/v1/leases',
    direction: 'request',
  });
  const { appliesTo, reach } = documentSpec;
  const changes = [
    change('request-type-changed', sent('count'), { before: 'string', after: 'integer' }),
    change('request-values-restricted', sent('period'), { before: 'string', after: '"daily" | "monthly"' }),
  ];
  const post = "fetch('https://api.acme.test/v1/leases', { method: 'POST', body: JSON.stringify";
  const { sites } = await expectMarkedSites(
    {
      'app.ts': `
        ${post}({ count: '2' }) }); // parameter
        ${post}({ count: 2 }) });
        ${post}({ period: 'weekly' }) }); // parameter
        ${post}({ period: 'daily' }) });
        `,
    },
    specOf(changes, { appliesTo, reach }),
  );
  expect(sites).toHaveLength(2);
});
