import type { Library } from '../library.ts';

export const fastify: Library = {
  id: 'fastify',
  ecosystem: 'npm',
  packages: /fastify/,
  router: {
    mention: /\bfastify/i,
    handlerOptions: ['handler'],
    middleware: ['addHook'],
    middlewareOptions: ['onRequest', 'preValidation', 'preHandler'],
  },
  effects: { response: /^reply\./ },
  exchange: ({ request, response, setStatus }) => ({
    request: { raw: request, reply: response },
    response: { code: setStatus },
  }),
};
