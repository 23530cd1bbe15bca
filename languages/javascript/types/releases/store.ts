// Gets npm releases by name and range, and remembers on disk what a range meant, so that a later check needs no network.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { writeWhole } from '../../../../artifacts/derived.ts';
import type { Upstreams } from '../../../../net/upstreams.ts';
import { HeadwaterError } from '../../../../platform/errors.ts';
import { sha256 } from '../../../../platform/hash.ts';
import { decodeText } from '../../../../text/decode.ts';
import { MOST_PACKAGES } from '../../../unpack.ts';
import { NpmRelease } from './release.ts';

/** After this long the registry is asked again, as the range may have a newer release. */
const REMEMBERED_MS = 7 * 24 * 60 * 60 * 1000;

/** With no `release`, the registry had none. */
interface Choice {
  release?: { version: string; sha256: string };
  chosenAt: number;
}

export interface WantedRelease {
  name: string;
  range: string;
}

/** `absent` is the registry's answer, and `unreachable` the lack of one. */
export type Fetched = NpmRelease | 'absent' | 'unreachable';

export class ReleaseStore {
  readonly #fetched = new Map<string, Fetched>();
  readonly #asked = new Map<string, WantedRelease>();
  readonly #bySha256 = new Map<string, Promise<NpmRelease>>();

  constructor(
    private readonly cacheFolder: string,
    private readonly npm: Upstreams['npm'],
  ) {}

  /** The compiler cannot wait, so this gives undefined for what is not here yet. `fetchAsked` then gets it. */
  ask(wanted: WantedRelease): Fetched | undefined {
    const key = `${wanted.name}@${wanted.range}`;
    if (!this.#fetched.has(key)) this.#asked.set(key, wanted);
    return this.#fetched.get(key);
  }

  /** False where nothing was asked for. */
  async fetchAsked(): Promise<boolean> {
    const asked = [...this.#asked];
    this.#asked.clear();
    if (this.#fetched.size + asked.length > MOST_PACKAGES) {
      throw new HeadwaterError(
        'input',
        `Their types come from more than ${MOST_PACKAGES} packages, which is the limit.`,
      );
    }
    await Promise.all(asked.map(async ([key, wanted]) => this.#fetched.set(key, await this.fetch(wanted))));
    return asked.length > 0;
  }

  open(hash: string, tarball: () => Promise<Uint8Array>): Promise<NpmRelease> {
    const release = this.#bySha256.get(hash) ?? NpmRelease.open(this.cacheFolder, hash, tarball);
    this.#bySha256.set(hash, release);
    return release;
  }

  async fetch(wanted: WantedRelease): Promise<Fetched> {
    try {
      const { release } = await this.#choose(wanted);
      if (!release) return 'absent';
      return await this.open(release.sha256, async () => (await this.npm.fetch(wanted.name, release.version)).bytes);
    } catch (error) {
      if (error instanceof HeadwaterError) return 'unreachable';
      throw error;
    }
  }

  async #choose({ name, range }: WantedRelease): Promise<Choice> {
    const file = path.join(this.cacheFolder, 'types', 'ranges', sha256(`${name}@${range}`));
    const known: Choice | undefined = await readFile(file)
      .then((bytes) => JSON.parse(decodeText(bytes)))
      .catch(() => undefined);
    if (known && Date.now() - known.chosenAt < REMEMBERED_MS) return known;
    const choice: Choice = { chosenAt: Date.now() };
    try {
      const { version, sha256 } = await this.npm.fetch(name, range);
      choice.release = { version, sha256 };
    } catch (error) {
      if (known?.release) return known;
      if (!(error instanceof HeadwaterError) || error.kind !== 'input') throw error;
      // A token that is missing today may be there on the next run.
      if (!name.startsWith('@types/')) return choice;
    }
    await writeWhole(file, JSON.stringify(choice));
    return choice;
  }
}
