import type { Library } from '../library.ts';

export const flask: Library = {
  id: 'flask',
  ecosystem: 'pypi',
  packages: /^flask$/,
  router: {
    mention: /\bflask/i,
    isDefault: true,
    registers: ['add_url_rule'],
    handlerOptions: ['view_func'],
    defaultMethod: 'GET',
  },
  effects: { response: /(?:^|\.)jsonify$/ },
  hasPythonShim: true,
};
