hono:
  - framework: hono
    answers: 202
    files:
      index.ts: |
        import { db } from 'some-orm';
        import { Hono } from 'hono';
        const app = new Hono();
        app.post('/hook', async (c) => {
          const event = await c.req.json();
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return c.json({ ok: true }, 202);
        });
