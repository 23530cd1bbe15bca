koa:
  - framework: koa
    answers: 202
    files:
      server.js: |
        import { db } from 'some-orm';
        import Router from '@koa/router';
        const router = new Router();
        router.post('/hook', async (ctx) => {
          const event = ctx.request.body;
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          ctx.status = 202;
          ctx.body = { ok: true };
        });
