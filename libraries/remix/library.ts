import type { Library } from '../library.ts';
import { responseBuilders } from '../responses.ts';

/** Also React Router, which it has become. */
export const remix: Library = {
  id: 'remix',
  ecosystem: 'npm',
  packages: /^(@remix-run\/.*|react-router)$/,
  exports: [{ file: /(?:^|\/)routes(\/.*?)\.[jt]sx?$/, name: /^(loader|action)$/ }],
  shim: () => ({ ...responseBuilders(), data: responseBuilders().json }),
  exchange: ({ request }) => ({ request: { request } }),
};
