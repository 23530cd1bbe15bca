micro:
  - framework: next-api
    answers: 202
    files:
      pages/api/hook.ts: |
        import { db } from 'some-orm';
        import { buffer } from 'micro';
        export default async function hook(req, res) {
          const event = JSON.parse((await buffer(req)).toString());
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          res.status(202).end();
        }
