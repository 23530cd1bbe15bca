import type { Library } from '../library.ts';

export const koa: Library = {
  id: 'koa',
  ecosystem: 'npm',
  packages: /^@?koa\b/,
  router: { mention: /\bkoa\b/i },
  effects: { response: /^ctx\./ },
  // A handler answers by assigning to the context, or to its response.
  exchange({ request, response, answerOnReturn, recordCall }, runtime) {
    const onAssign: Record<string, (value: unknown) => unknown> = {
      status: (status) => typeof status === 'number' && answerOnReturn(status),
      body: (body) => recordCall('body =', [body]),
    };
    const set = (target: object, name: string, value: unknown) => {
      if (!Object.hasOwn(onAssign, name)) return Reflect.set(target, name, value);
      onAssign[name]?.(value);
      return true;
    };
    const end = (status: unknown) => {
      throw runtime.earlyResponse(typeof status === 'number' ? status : 500);
    };
    return { request: { request, response: new Proxy(response, { set }), throw: end }, onAssign };
  },
};
