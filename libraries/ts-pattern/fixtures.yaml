ts-pattern:
  - files:
      app/hook/route.ts: |
        import { db } from 'some-orm';
        import { match } from 'ts-pattern';
        export async function POST(request) {
          const event = await request.json();
          if (event.type !== 'parcel.shipped') return;
          const parcel = event.data;
          await match(event)
            .with({ type: 'parcel.shipped' }, () => db.save({ at: $READ }))
            .otherwise(() => {});
        }
