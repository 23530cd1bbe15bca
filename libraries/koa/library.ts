import type { Library } from '../library.ts';

export const koa: Library = {
  id: 'koa',
  ecosystem: 'npm',
  packages: /^@?koa\b/,
  router: { mention: /\bkoa\b/i },
  effects: { response: /^ctx\./ },
  exchange: ({ request, response, setStatus, recordCall }, runtime) => ({
    request: {
      request,
      response,
      throw(status: unknown) {
        throw runtime.earlyResponse(typeof status === 'number' ? status : 500);
      },
    },
    onAssign: {
      status: (status) => typeof status === 'number' && setStatus(status),
      body: (body) => recordCall('body =', [body]),
    },
  }),
};
