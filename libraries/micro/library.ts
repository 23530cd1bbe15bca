import type { Library } from '../library.ts';

/** Also raw-body, on which it is built. Next.js API routes read a webhook's bytes with either. */
export const micro: Library = {
  id: 'micro',
  ecosystem: 'npm',
  packages: /^(micro|micro-cors|raw-body)$/,
  shim(runtime, specifier) {
    if (specifier === 'micro-cors') return () => (handler: unknown) => handler;
    const buffer = async () => Buffer.from(runtime.sent().body);
    return Object.assign(() => buffer(), { buffer, json: async () => runtime.parsedBody() });
  },
};
