fastify:
  - framework: fastify
    answers: 202
    files:
      server.js: |
        import { db } from 'some-orm';
        import Fastify from 'fastify';
        const app = Fastify();
        app.route({ method: 'POST', url: '/hook', handler: async (request, reply) => {
          const event = request.body;
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return reply.code(202).send('ok');
        } });
  - failing: due_at
    passing: id
    files:
      server.js: |
        import Fastify from 'fastify';
        const body = { properties: { type: { const: 'parcel.shipped' }, data: { required: ['$CASE'] } } };
        Fastify().post('/hook', { schema: { body } }, async () => 'ok');
