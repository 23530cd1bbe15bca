import type { Library } from '../library.ts';

/** Also Netlify's functions, which have the same form. */
export const awsLambda: Library = {
  id: 'aws_lambda',
  exports: [
    {
      framework: 'lambda',
      file: /./,
      name: /^\w*(handler|main)$/i,
      parameters: /^_?event(,_?c(on)?te?xt?|$)/,
      text: /exports\.handler|export const handler|lambda|context|netlify/i,
    },
  ],
  exchange: ({ request }) => ({ request: { httpMethod: request.method, isBase64Encoded: false } }),
  hasPythonShim: true,
};
