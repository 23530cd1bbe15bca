// Reads the Simple API, as JSON (PEP 691) or HTML (PEP 503), and groups its files into releases.
import pep440 from '@renovatebot/pep440';
import { z } from 'zod';
import { decodeText } from '../../schema/text.ts';
import type { Download } from '../http.ts';
import { parseAnswer, unexpectedAnswer } from '../json.ts';
import { dayOf, type Listing, type Release } from '../package-index.ts';
import { webUrl } from '../urls.ts';
import { normalizePypiName } from './registry.ts';

const fileSchema = z.object({
  filename: z.string(),
  url: z.string(),
  hashes: z.record(z.string(), z.string()).catch({}),
  'upload-time': z.string().nullish(),
  yanked: z.union([z.boolean(), z.string()]).nullish(),
});
type IndexFile = z.infer<typeof fileSchema>;

const WHAT = 'a Python package index page';
/** Strongest first. */
const ALGORITHMS = ['sha512', 'sha384', 'sha256', 'sha1', 'md5'];
/** Best first. Python sources are the same on every platform, so any wheel serves before a source distribution. */
const PREFERENCE = [
  /py3[^-]*-none-any\.whl$/,
  /-none-any\.whl$/,
  /linux.*x86_64\.whl$/,
  /\.whl$/,
  /\.tar\.gz$/,
  /\.zip$/,
];

async function filesOfPage(answer: Download): Promise<IndexFile[]> {
  const { load } = await import('cheerio/slim');
  const page = load(decodeText(answer.bytes));
  return page('a[href]')
    .toArray()
    .map((link) => {
      const [url = '', fragment = ''] = (link.attribs.href ?? '').split('#');
      const yanked = link.attribs['data-yanked'];
      const hashes = Object.fromEntries(new URLSearchParams(fragment));
      return { filename: page(link).text().trim(), url, hashes, yanked: yanked === '' || yanked };
    });
}

/** Files carry no version field. In a file name it follows the project's name, however that is spelled. */
function versionOf(filename: string, name: string): string | undefined {
  const project = normalizePypiName(name).replaceAll('-', '[-_.]+');
  const pattern = new RegExp(`^${project}-(?:([^-]+)-.+\\.whl|(.+)\\.(?:tar\\.gz|zip))$`, 'i');
  const [, ofWheel, ofSource] = pattern.exec(filename) ?? [];
  const version = ofWheel ?? ofSource;
  return (version && pep440.clean(version)) || undefined;
}

function releaseOf(version: string, files: IndexFile[], base: string): Release[] {
  const rank = ({ filename }: IndexFile) => PREFERENCE.findIndex((pattern) => pattern.test(filename.toLowerCase()));
  // A release is yanked only when all its files are.
  const [file] = files.toSorted(
    (a, b) =>
      Number(Boolean(a.yanked)) - Number(Boolean(b.yanked)) || rank(a) - rank(b) || (a.filename < b.filename ? -1 : 1),
  );
  if (!file) return [];
  const [hash] = ALGORITHMS.flatMap((algorithm) => {
    const hex = file.hashes[algorithm]?.toLowerCase();
    return hex ? [{ algorithm, hex }] : [];
  });
  const [releasedOn] = files.flatMap((each) => dayOf(each['upload-time']) ?? []).sort();
  const withdrawn = file.yanked === true ? '' : file.yanked || undefined;
  return [{ version, releasedOn, withdrawn, url: webUrl(file.url, base)?.href ?? file.url, hash }];
}

export async function read(answer: Download, name: string): Promise<Omit<Listing, 'answer'>> {
  const html = answer.headers['content-type']?.includes('html');
  const files = html
    ? await filesOfPage(answer)
    : parseAnswer(answer, z.object({ files: z.array(fileSchema) }), WHAT).files;
  const byVersion = new Map<string, IndexFile[]>();
  for (const file of files) {
    const version = versionOf(file.filename, name);
    if (version) byVersion.set(version, [...(byVersion.get(version) ?? []), file]);
  }
  if (html && byVersion.size === 0) throw unexpectedAnswer(answer, WHAT, `it links to no file of ${name}`);
  const releases = [...byVersion].flatMap(([version, ofVersion]) => releaseOf(version, ofVersion, answer.url));
  return { releases, tags: new Map() };
}

/** As pip chooses: an exact version even if yanked (PEP 592); else the highest that fits and is not yanked. */
export function pick({ releases }: Listing, wanted: string): Release | undefined {
  const exact = pep440.clean(wanted.replace(/^===?/, ''));
  if (exact) return releases.find(({ version }) => pep440.compare(version, exact) === 0);
  const range = wanted === 'latest' || wanted === '*' || wanted === '' ? '>=0' : wanted;
  if (!pep440.validRange(range)) return undefined;
  const sound = releases.filter(({ withdrawn }) => withdrawn === undefined);
  const versions = sound.map(({ version }) => version);
  const best = pep440.maxSatisfying(versions, range) ?? pep440.maxSatisfying(versions, range, { prereleases: true });
  return sound.find(({ version }) => version === best);
}
