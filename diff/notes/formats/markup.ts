import { type CheerioAPI, load } from 'cheerio/slim';
import { DomHandler, Parser } from 'htmlparser2';
import { HeadwaterError } from '../../../platform/errors.ts';

const DEEPEST = 500;

/** The parser's time grows with the square of the depth, and whatever walks the tree recurses. */
class ShallowHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > DEEPEST)
      throw new HeadwaterError('input', `its elements are nested more than ${DEEPEST} deep`);
    super.onopentag(name, attributes);
  }
}

/** Parses HTML or XML leniently, keeping each node's offset. */
export function parseMarkup(text: string, { xmlMode = false } = {}): CheerioAPI {
  const handler = new ShallowHandler(undefined, { withStartIndices: true, xmlMode });
  new Parser(handler, { xmlMode }).end(text);
  return load(handler.root, { xml: { xmlMode } });
}
