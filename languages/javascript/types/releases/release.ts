// The code and declarations of one npm release. They are kept in one file, of which only the parts in use are read.
import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { writeWhole } from '../../../../artifacts/derived.ts';
import { NPM_NAME } from '../../../../net/npm/registry.ts';
import { decodeText } from '../../../../text/decode.ts';
import { escapePattern } from '../../../code-text.ts';

export const DECLARATION_FILE = /\.d\.[cm]?ts$/;
export const SCRIPT_FILE = /\.[cm]?jsx?$/;
const KEPT_FILE = /\.(?:[cm]?[jt]sx?|json)$/;
const FORMAT = 2;

const ranges = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.object({
  name: z.string().regex(NPM_NAME).catch('package'),
  version: z.string().catch(''),
  dependencies: ranges,
  optionalDependencies: ranges,
  peerDependencies: ranges,
  engines: ranges,
});

interface Contents {
  manifest: z.infer<typeof manifestSchema>;
  /** The offset and the length of each file. */
  files: Record<string, [number, number]>;
}

function manifestIn(bytes: Uint8Array | undefined): Contents['manifest'] {
  try {
    return manifestSchema.parse(JSON.parse(decodeText(bytes ?? Buffer.from('{}'))));
  } catch {
    return manifestSchema.parse({});
  }
}

async function pack(tarball: Uint8Array, file: string): Promise<void> {
  const { readTarball } = await import('../../../../diff/sdk/package/tarball.ts');
  const files = await readTarball(tarball, (name) => KEPT_FILE.test(name));
  let end = 0;
  const places = Array.from(files, ([name, { length }]) => {
    end += length;
    return [name, [end - length, length]];
  });
  const contents = { manifest: manifestIn(files.get('package.json')), files: Object.fromEntries(places) };
  await writeWhole(file, Buffer.concat([...files.values()]));
  await writeWhole(`${file}.json`, JSON.stringify(contents));
}

export class NpmRelease {
  readonly manifest: Contents['manifest'];
  readonly files: ReadonlyMap<string, [offset: number, length: number]>;
  readonly #searched = new Map<RegExp, { text: string; known: Map<string, boolean> }>();

  private constructor(
    readonly sha256: string,
    private readonly file: string,
  ) {
    const { manifest, files }: Contents = JSON.parse(decodeText(readFileSync(`${file}.json`)));
    this.manifest = manifest;
    this.files = new Map(Object.entries(files));
  }

  /** `tarball` is called only where the cache does not have the release with this hash. */
  static async open(cacheFolder: string, sha256: string, tarball: () => Promise<Uint8Array>): Promise<NpmRelease> {
    const file = path.join(cacheFolder, 'types', `${sha256}.${FORMAT}`);
    if (!existsSync(`${file}.json`) || !existsSync(file)) await pack(await tarball(), file);
    return new NpmRelease(sha256, file);
  }

  read(name: string): string | undefined {
    const place = this.files.get(name);
    if (!place) return undefined;
    const bytes = Buffer.allocUnsafe(place[1]);
    const descriptor = openSync(this.file, 'r');
    try {
      return decodeText(bytes.subarray(0, readSync(descriptor, bytes, { position: place[0] })));
    } finally {
      closeSync(descriptor);
    }
  }

  /** Whether a name occurs anywhere in its JavaScript. What it builds at run time is usually spelled out somewhere. */
  mentions(name: string, among = SCRIPT_FILE): boolean {
    const files = () => [...this.files.keys()].filter((file) => among.test(file));
    const { text, known } = this.#searched.get(among) ?? {
      text: files()
        .map((file) => this.read(file))
        .join('\n'),
      known: new Map(),
    };
    this.#searched.set(among, { text, known });
    if (!known.has(name))
      known.set(name, text.includes(name) && new RegExp(`(?<![\\w$])${escapePattern(name)}(?![\\w$])`).test(text));
    return known.get(name) === true;
  }
}
