import type { Library } from '../library.ts';

export const sqlAlchemy: Library = {
  id: 'sqlalchemy',
  ecosystem: 'pypi',
  packages: /^sqlalchemy$/,
  hasPythonShim: true,
};
