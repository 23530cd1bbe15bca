svix:
  - answers: 202
    files:
      app/hook/route.ts: |
        import { db } from 'some-orm';
        import { Webhook } from 'svix';
        export async function POST(request) {
          const event = new Webhook(process.env.SECRET).verify(await request.text(), request.headers);
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return new Response(null, { status: 202 });
        }

typed-settings:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import { createEnv } from '@t3-oss/env-core';
        const env = createEnv({});
        export async function sync(id) {
          const parcel = $FETCHED;
          if (typeof env.TOKEN === 'string') await db.save({ at: $READ });
        }

astro:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import { TOKEN } from 'astro:env/server';
        export async function sync(id) {
          const parcel = $FETCHED;
          if (typeof TOKEN === 'string') await db.save({ at: $READ });
        }

trpc:
  - files:
      router.ts: |
        import { db } from 'some-orm';
        import { procedure } from '@trpc/server';
        export const sync = procedure.mutation(async ({ input: { id } }) => {
          const parcel = $FETCHED;
          await db.save({ at: $READ });
        });

await-to-js:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import to from 'await-to-js';
        const load = async (id) => $FETCHED;
        export async function sync(id) {
          const [error, parcel] = await to(load(id));
          if (!error) await db.save({ at: $READ });
        }

qs:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import qs from 'qs';
        export async function sync(id) {
          const parcel = await (await fetch(`$API/parcels/${id}?${qs.stringify({ full: true })}`)).json();
          await db.save({ at: $READ });
        }

urllib:
  - files:
      sync.py: |
        from some_orm import db
        import json
        from urllib.request import urlopen
        def sync(id):
            parcel = json.load(urlopen(f"$API/parcels/{id}"))
            db.save($READ)
