import type { Library } from '../library.ts';

/** Also django-environ, python-decouple and python-dotenv. */
export const environs: Library = {
  id: 'environs',
  ecosystem: 'pypi',
  packages: /^(environs|environ|decouple|dotenv)$/,
  hasPythonShim: true,
};
