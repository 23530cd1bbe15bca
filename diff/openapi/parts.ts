// Finds the files of a split document. The caller does the reading, and so decides what may be reached.
import { HeadwaterError } from '../../platform/errors.ts';
import { decodeText } from '../../text/decode.ts';
import { LIMITS } from './read/limits.ts';
import { partName } from './read/references.ts';

/** Reads a part by its name. Gives its size and the addresses that it refers to, or undefined if it does not exist. */
type ReadPart = (name: string) => Promise<{ size: number; addresses: string[] } | undefined>;

/** swagger-parser only ever sees these stand-in addresses, so it can open no file and no connection by itself. */
const STAND_IN = 'https://part.invalid/';

/** Calls `read` once for each file that the root's `addresses` lead to, directly or through other parts. */
export async function visitParts(addresses: string[], read: ReadPart): Promise<void> {
  if (addresses.length === 0) return;
  const { default: SwaggerParser } = await import('@apidevtools/swagger-parser');
  const referencesTo = (from: string, found: string[]) =>
    found.map((address) => ({ $ref: STAND_IN + Buffer.from(partName(from, address)).toString('hex') }));
  const total = { parts: 0, bytes: 0 };
  let turn: Promise<unknown> = Promise.resolve();

  async function visit(name: string): Promise<object> {
    if (++total.parts > LIMITS.parts) throw pastLimit(`${LIMITS.parts} files`);
    const part = await read(name);
    total.bytes += part?.size ?? 0;
    if (total.bytes > LIMITS.bytes) throw pastLimit(`${LIMITS.bytes / 2 ** 20} MiB`);
    return { references: referencesTo(name, part?.addresses ?? []) };
  }

  const resolver = {
    order: 1,
    canRead: true,
    // One at a time: a failure ends all reading, and the order of the parts is the same in every run.
    read: ({ url }: { url: string }) => {
      turn = turn.then(() => visit(decodeText(Buffer.from(url.slice(STAND_IN.length), 'hex'))));
      return turn.then(JSON.stringify, () => '{}');
    },
  };
  const root = {
    openapi: '3.0.0',
    info: { title: '', version: '' },
    paths: {},
    'x-parts': referencesTo('', addresses),
  };
  await SwaggerParser.resolve(root, { resolve: { file: false, http: false, resolver } });
  await turn;
}

/** Where a part of the document at `root` is. Throws if that is another origin, and not one of the `allowed`. */
export function partUrl(name: string, root: string | undefined, allowed: readonly string[], howToAllow: string): URL {
  const address = URL.canParse(name) ? name : name.replace(/[%?#]/g, encodeURIComponent);
  const url = URL.canParse(address, root) ? new URL(address, root) : undefined;
  const origins = [root, ...allowed].flatMap((origin) =>
    origin && URL.canParse(origin) ? new URL(origin).origin : [],
  );
  if (url && /^https?:$/.test(url.protocol) && origins.includes(url.origin)) return url;
  throw outOfBounds(name, howToAllow);
}

export function outOfBounds(name: string, howToAllow: string): HeadwaterError {
  return new HeadwaterError(
    'input',
    `A $ref leads outside the document's own origin, to ${name}. If you trust it, ${howToAllow}.`,
  );
}

function pastLimit(limit: string): HeadwaterError {
  return new HeadwaterError('input', `The document's parts exceed the limit of ${limit}. Give a bundled document.`);
}
