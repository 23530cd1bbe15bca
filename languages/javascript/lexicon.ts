// How JavaScript and TypeScript write comments and strings.
import { DOUBLE_QUOTED, type Lexicon, SINGLE_QUOTED } from '../code-text.ts';

const TEMPLATE = /`((?:[^`\\]|\\[\s\S])*)`/;

export const javascriptLexicon: Lexicon = {
  lineComments: ['//'],
  hasBlockComments: true,
  strings: [DOUBLE_QUOTED, SINGLE_QUOTED, TEMPLATE],
};
