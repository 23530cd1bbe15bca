import type { Library } from '../library.ts';

export const nest: Library = {
  id: 'nest',
  ecosystem: 'npm',
  packages: /^@nestjs\//,
  router: {
    controller: 'Controller',
    hasBareRoutes: true,
    hasOwnArguments: true,
    parameterDecorators: { Req: '', Request: '', Body: 'body', RawBody: 'rawBody', Headers: 'headers' },
  },
};
