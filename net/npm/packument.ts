// Reads npm's package document: https://github.com/npm/registry/blob/main/docs/responses/package-metadata.md
import semver from 'semver';
import { z } from 'zod';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Download } from '../http.ts';
import { parseAnswer } from '../json.ts';
import { dayOf, type Listing, type PackageRelease, timestampOf, withdrawal } from '../package-index.ts';

const optionalText = z.string().optional().catch(undefined);

// One malformed version must not hide the others. It stays listed, and fails when it is downloaded.
const manifestSchema = z
  .object({
    deprecated: z.union([z.string(), z.boolean()]).optional().catch(undefined),
    dist: z.object({ tarball: optionalText, integrity: optionalText, shasum: optionalText }).catch({}),
  })
  .catch({ dist: {} });

const packumentSchema = z
  .object({
    versions: z.record(z.string(), manifestSchema).optional(),
    'dist-tags': z.record(z.string(), z.string()).catch({}),
    time: z.record(z.string(), z.unknown()).catch({}),
  })
  .refine(({ versions, time }) => versions ?? time.unpublished, { path: ['versions'], message: 'is missing' });

/** Strongest first. */
const ALGORITHMS = ['sha512', 'sha384', 'sha256', 'sha1'];

function hashOf({ integrity = '', shasum }: z.infer<typeof manifestSchema>['dist']): PackageRelease['hash'] {
  for (const algorithm of ALGORITHMS) {
    const entry = integrity.split(/\s+/).find((text) => text.startsWith(`${algorithm}-`));
    if (entry) return { algorithm, hex: Buffer.from(entry.slice(algorithm.length + 1), 'base64').toString('hex') };
  }
  return shasum ? { algorithm: 'sha1', hex: shasum.toLowerCase() } : undefined;
}

export function read(answer: Download, name: string): Omit<Listing, 'answer'> {
  const packument = parseAnswer(answer, packumentSchema, 'an npm package document');
  const { versions = {}, time } = packument;
  // A package that was unpublished as a whole is answered with 200, and only this record.
  if (time.unpublished && Object.keys(versions).length === 0) {
    const day = dayOf({ publishedAt: timestampOf(Reflect.get(Object(time.unpublished), 'time')) });
    throw new HeadwaterError('input', `${name} was unpublished${day ? ` on ${day}` : ''}, and has no release left.`);
  }
  const releases = Object.entries(versions)
    .filter(([version]) => semver.valid(version))
    .map(([version, { deprecated, dist }]) => ({
      version,
      publishedAt: timestampOf(time[version]),
      withdrawn: withdrawal(deprecated, `/versions/${version}/deprecated`),
      url: dist.tarball ?? `${answer.url}/-/${name.split('/').at(-1)}-${version}.tgz`,
      hash: hashOf(dist),
    }));
  return { releases, tags: new Map(Object.entries(packument['dist-tags'])) };
}

/** As npm chooses: a tag or exact version; else `latest` if it fits; else the highest, avoiding deprecated ones. */
export function pick({ releases, tags }: Listing, wanted: string): PackageRelease | undefined {
  const exact = tags.get(wanted) ?? semver.clean(wanted);
  if (exact) return releases.find(({ version }) => version === exact);
  const range = semver.validRange(wanted === 'latest' ? '*' : wanted);
  if (range === null) return undefined;
  const fitting = releases.filter(({ version }) => semver.satisfies(version, range));
  fitting.sort((a, b) => semver.rcompare(a.version, b.version));
  const sound = fitting.filter(({ withdrawn }) => withdrawn === undefined);
  return sound.find(({ version }) => version === tags.get('latest')) ?? sound[0] ?? fitting[0];
}
