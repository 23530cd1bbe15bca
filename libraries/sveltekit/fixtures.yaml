sveltekit:
  - framework: sveltekit
    answers: 202
    files:
      src/routes/hook/+server.ts: |
        import { db } from 'some-orm';
        import { error, json } from '@sveltejs/kit';
        import { TOKEN } from '$env/static/private';
        export async function POST({ request }) {
          if (typeof TOKEN !== 'string') error(500);
          const event = await request.json();
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return json({ ok: true }, { status: 202 });
        }
