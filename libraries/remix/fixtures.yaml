remix:
  - framework: remix
    answers: 202
    files:
      app/routes/hook.ts: |
        import { db } from 'some-orm';
        import { json } from '@remix-run/node';
        export async function action({ request }) {
          const event = await request.json();
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return json({ ok: true }, 202);
        }
