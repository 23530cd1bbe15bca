// Reads the Simple API, as JSON (PEP 691) or HTML (PEP 503), and groups its files into releases.
import pep440 from '@renovatebot/pep440';
import { z } from 'zod';
import { decodeDocument } from '../../text/decode.ts';
import { normalizePypiName } from '../../text/pypi-name.ts';
import type { Download } from '../http.ts';
import { parseAnswer, unexpectedAnswer } from '../json.ts';
import { type Listing, type PackageRelease, timestampOf, withdrawal } from '../package-index.ts';
import { webUrl } from '../urls.ts';

const fileSchema = z.object({
  filename: z.string(),
  url: z.string(),
  hashes: z.record(z.string(), z.string()).catch({}),
  'upload-time': z.string().nullish(),
  yanked: z.union([z.boolean(), z.string()]).nullish(),
});
const pageSchema = z.object({ files: z.array(fileSchema) });

/** `pointer` is where the page says whether the file is yanked. */
type IndexFile = z.infer<typeof fileSchema> & { pointer: string };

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

function filesOfJson(answer: Download): IndexFile[] {
  const { files } = parseAnswer(answer, pageSchema, WHAT);
  return files.map((file, index) => ({ ...file, pointer: `/files/${index}/yanked` }));
}

async function filesOfHtml(answer: Download): Promise<IndexFile[]> {
  const { load } = await import('cheerio/slim');
  const html = decodeDocument(answer.bytes, answer.headers['content-type']);
  const page = load(html, { xml: { xmlMode: false, withStartIndices: true } });
  let line = 1;
  let counted = 0;
  return page('a[href]')
    .toArray()
    .map((link) => {
      for (; counted < (link.startIndex ?? 0); counted++) if (html[counted] === '\n') line += 1;
      const [url = '', fragment = ''] = (link.attribs.href ?? '').split('#');
      const yanked = link.attribs['data-yanked'];
      const hashes = Object.fromEntries(new URLSearchParams(fragment));
      const filename = page(link).text().trim();
      return { filename, url, hashes, yanked: yanked === '' || yanked, pointer: `line:${line}` };
    });
}

/** Files carry no version field. In a file name it follows the project's name, however that is spelled. */
function groupByVersion(files: IndexFile[], name: string): Map<string, IndexFile[]> {
  const project = normalizePypiName(name).replaceAll('-', '[-_.]+');
  const pattern = new RegExp(`^${project}-(?:([^-]+)-.+\\.whl|(.+)\\.(?:tar\\.gz|zip))$`, 'i');
  const groups = new Map<string, IndexFile[]>();
  for (const file of files) {
    const [, ofWheel, ofSource] = pattern.exec(file.filename) ?? [];
    const version = pep440.clean(ofWheel ?? ofSource ?? '');
    if (version) groups.set(version, [...(groups.get(version) ?? []), file]);
  }
  return groups;
}

function locate({ url, hashes }: IndexFile, base: string): Pick<PackageRelease, 'url' | 'hash'> {
  const [hash] = ALGORITHMS.flatMap((algorithm) => {
    const hex = hashes[algorithm]?.toLowerCase();
    return hex ? [{ algorithm, hex }] : [];
  });
  return { url: webUrl(url, base)?.href ?? url, hash };
}

/** Lowest is best. Any file that is not yanked comes first: a release is yanked only when all its files are. */
function rankOf({ filename, yanked }: IndexFile): number {
  return PREFERENCE.findIndex((pattern) => pattern.test(filename)) + (yanked ? PREFERENCE.length : 0);
}

function releaseOf(version: string, files: IndexFile[], base: string): PackageRelease {
  const best = files.reduce((a, b) => (rankOf(b) < rankOf(a) ? b : a));
  const [publishedAt] = files.flatMap((file) => timestampOf(file['upload-time']) ?? []).sort();
  const wheels = files
    .filter(({ filename }) => filename.endsWith('.whl'))
    .map((file) => ({ filename: file.filename, ...locate(file, base) }));
  return { version, publishedAt, withdrawn: withdrawal(best.yanked, best.pointer), ...locate(best, base), wheels };
}

export async function read(answer: Download, name: string): Promise<Omit<Listing, 'answer'>> {
  const html = answer.headers['content-type']?.includes('html');
  const files = html ? await filesOfHtml(answer) : filesOfJson(answer);
  const byVersion = groupByVersion(files, name);
  if (html && byVersion.size === 0) throw unexpectedAnswer(answer, WHAT, `it links to no file of ${name}`);
  const releases = [...byVersion].map(([version, ofVersion]) => releaseOf(version, ofVersion, answer.url));
  return { releases, tags: new Map() };
}

/** As pip chooses: an exact version even if yanked (PEP 592); else the highest that fits and is not yanked. */
export function pick({ releases }: Listing, wanted: string): PackageRelease | undefined {
  const exact = pep440.clean(wanted.replace(/^===?/, ''));
  if (exact) return releases.find(({ version }) => pep440.compare(version, exact) === 0);
  const range = wanted === 'latest' || wanted === '*' || wanted === '' ? '>=0' : wanted;
  if (!pep440.validRange(range)) return undefined;
  const sound = releases.filter(({ withdrawn }) => withdrawn === undefined);
  const versions = sound.map(({ version }) => version);
  const best = pep440.maxSatisfying(versions, range) ?? pep440.maxSatisfying(versions, range, { prereleases: true });
  return sound.find(({ version }) => version === best);
}
