import type { Library } from '../library.ts';

/** With its ORM, Django REST framework, asgiref and Channels. */
export const django: Library = {
  id: 'django',
  ecosystem: 'pypi',
  packages: /^(django|rest_framework|asgiref|channels)$/,
  router: { mention: /\bdjango/i, registers: ['path', 're_path'], hasBareRoutes: true },
  exports: [
    {
      file: /\.py$/,
      name: /^[a-z]\w*$|\.(get|post|put|patch|delete|create|list|retrieve|update)$/,
      parameters: /^request\b/,
      text: /django|rest_framework/,
    },
  ],
  validator: {
    valueKeyword: 'data',
    // A serializer's or a form's field.
    requiredKey: (name, declaration) =>
      /(?<!models)\.\w+Field\(|Serializer\(/.test(declaration) &&
      !/\b(required\s*=\s*False|read_only\s*=\s*True|default\s*=)/.test(declaration)
        ? name
        : undefined,
  },
  functions: [[/^asgiref\.sync\.(sync_to_async|async_to_sync)$/, 'same']],
  effects: { database: /objects\./ },
  hasPythonShim: true,
};
