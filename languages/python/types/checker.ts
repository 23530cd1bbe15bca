// The `types` proof for Python: the application's uses of a package, answered by each of two releases.
import { readPythonArchive } from '../../../diff/sdk/python/archive.ts';
import type { Defined, PythonModule } from '../../../diff/sdk/python/modules.ts';
import { outlineReader } from '../../../diff/sdk/python/outline.ts';
import { pythonParser } from '../../../diff/sdk/python/parser.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { truncate } from '../../../text/words.ts';
import { offsetOf } from '../../code-text.ts';
import type { Place } from '../../places.ts';
import { rememberingLast } from '../../rewriting/overlays.ts';
import type {
  Declared,
  TypeBreak,
  TypeChecker,
  TypeCheckRequest,
  TypeComparison,
  TypeFindings,
} from '../../type-check.ts';
import { pythonLowering } from '../read/lower.ts';
import { type ApplicationCode, type ApplicationUses, usesOfRelease } from './application/application.ts';
import type { ReleaseUse } from './application/uses.ts';
import { type BrokenUse, brokenUses, type Counterpart } from './breaks.ts';
import { applicationCode } from './code.ts';
import { ReleaseMembers } from './release/members.ts';
import { PythonRelease } from './release/release.ts';
import { Successors } from './release/successors.ts';

const DECLARATION_LENGTH = 2000;

async function readReleases({ upgrade, releaseBytes }: TypeCheckRequest): Promise<[PythonRelease, PythonRelease]> {
  const readOutline = outlineReader(await pythonParser());
  async function read(side: 'old' | 'new', version: string) {
    const release = new PythonRelease(
      { name: upgrade.name, version },
      await readPythonArchive(await releaseBytes(side)),
      readOutline,
    );
    if (release.topNames.length > 0) return release;
    throw new HeadwaterError('input', `${upgrade.name} ${version} has no Python code of its own to compare.`);
  }
  return Promise.all([read('old', upgrade.from), read('new', upgrade.to)]);
}

function placeOfUse(code: ApplicationCode, { file, offset }: ReleaseUse): Place {
  const lines = code
    .textOf(file)
    .slice(0, offset)
    .split(/\r\n?|\n/);
  return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

function lineTextOf(code: ApplicationCode, use: ReleaseUse): string {
  return (
    code
      .textOf(use.file)
      .slice(use.offset + 1 - placeOfUse(code, use).column)
      .split(/[\r\n]/, 1)[0]
      ?.trim() ?? ''
  );
}

/** A patch moves the code below it, so in a patched file a use is known by the text of its line. */
function counterpartIn(old: ReleaseUse[], original: ApplicationCode, patched: ApplicationCode): Counterpart {
  const byKey = new Map(old.map((use) => [use.key, use]));
  return (use) => {
    if (patched.textOf(use.file) === original.textOf(use.file)) return byKey.get(use.key);
    const line = lineTextOf(patched, use);
    const alike = old.filter(
      (other) => other.file === use.file && other.aspect === use.aspect && other.name === use.name,
    );
    const same = alike.find((other) => lineTextOf(original, other) === line);
    if (same || original.textOf(use.file).includes(line)) return same;
    return alike.find(({ outcome }) => outcome === 'broken') ?? 'written';
  };
}

function typeBreaksOf(found: BrokenUse[], code: ApplicationCode): TypeBreak[] {
  const byLine = new Map<string, TypeBreak>();
  const rank = ({ isDoubt, behind }: BrokenUse) => 2 * Number(isDoubt) + Number(behind !== undefined);
  for (const { use, isDoubt, behind } of found.toSorted((a, b) => rank(a) - rank(b))) {
    const place = placeOfUse(code, use);
    const cause = behind && placeOfUse(code, behind);
    // One line may import several names that are gone. What only follows from a break on its own line adds nothing.
    const line = `${place.file} ${place.line}`;
    const key = byLine.has(line) && use.aspect === 'import' && !isDoubt ? `${line} ${use.name}` : line;
    if (byLine.has(key)) continue;
    const lead = cause ? `Once ${cause.file}:${cause.line} is fixed, this line breaks too. ` : '';
    const suggestions = use.suggestions?.();
    byLine.set(key, {
      ...place,
      message: lead + use.message,
      ...(use.name && { name: use.name }),
      ...(suggestions?.length && { suggestions }),
      ...(cause && { behind: cause }),
      ...(isDoubt && { isDoubt }),
    });
  }
  return [...byLine.values()].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column);
}

function uncheckedIn(code: ApplicationCode, { files, tooDeep }: ApplicationUses): string[] {
  const damaged = files.filter(
    (file) => !tooDeep.includes(file) && code.users.includes(file) && code.syntaxOf(file).error,
  );
  return [
    ...tooDeep.map((file) => `${file} is nested too deeply to be checked against the new release.`),
    ...damaged.map((file) => `Part of ${file} is not valid Python, and was not checked against the new release.`),
  ];
}

function declarationOf(release: PythonRelease, entity: Defined | PythonModule | undefined): Declared | undefined {
  if (!entity) return undefined;
  const [module, { line = 1, deprecated }] =
    entity.kind === 'module'
      ? [entity, { line: 1, ...entity.outline }]
      : [entity.module, { deprecated: undefined, ...entity.declaration }];
  const lines = release
    .textOf(module)
    .split('\n')
    .slice(line - 1);
  const indent = (text: string) => text.search(/\S/);
  const end = lines.findIndex(
    (text, index) => index > 0 && /^\s*[^\s)\]]/.test(text) && indent(text) <= indent(lines[0] ?? ''),
  );
  const whole = lines.slice(0, entity.kind === 'module' || end < 0 ? undefined : end).join('\n');
  const [, header = whole, documentation] =
    (entity.kind === 'defined' &&
      entity.declaration.kind === 'function' &&
      /^([\s\S]*?:)[ \t]*\n\s*(?:[rR]?"""([\s\S]*?)""")?/.exec(whole)) ||
    [];
  return {
    text: truncate(header.trim(), DECLARATION_LENGTH),
    pointer: `${module.file}:${line}`,
    documentation: documentation && truncate(documentation.trim(), DECLARATION_LENGTH),
    deprecated,
  };
}

async function compare(request: TypeCheckRequest): Promise<TypeComparison> {
  const [[old, next], lower] = await Promise.all([readReleases(request), pythonLowering()]);
  const { source, files, upgrade } = request;
  const topNames = [...new Set([...old.topNames, ...next.topNames])];
  const codeWith = (overlay?: ReadonlyMap<string, string>) =>
    applicationCode({
      packageName: upgrade.name,
      topNames,
      files,
      lower,
      read: (file) => overlay?.get(file) ?? source.read(file),
    });
  const original = codeWith();
  const before = usesOfRelease(original, original.users, new ReleaseMembers(old));
  const [members, successors] = [new ReleaseMembers(next), new Successors(old, next)];
  const usesWithNext = (code: ApplicationCode) =>
    usesOfRelease(code, [...code.users, ...before.files], members, successors);
  const resultWith = rememberingLast((overlay) => {
    const code = overlay.size > 0 ? codeWith(overlay) : original;
    const found = usesWithNext(code);
    return { code, found, broken: brokenUses(found.uses, counterpartIn(before.uses, original, code)) };
  });
  const after = () => resultWith().found;

  return {
    async check(overlay): Promise<TypeFindings> {
      const { code, found, broken } = resultWith(overlay);
      return { breaks: typeBreaksOf(broken, code), checked: found.files, unchecked: uncheckedIn(code, found) };
    },
    async fixesFor({ found: { file, line }, overlay, ...request }) {
      const { pythonFixes } = await import('./fixes/fixes.ts');
      const { code, found, broken } = resultWith(overlay);
      const inFile = (uses: ReleaseUse[]) => uses.filter((use) => use.file === file);
      const certain = inFile(broken.flatMap(({ use, isDoubt, behind }) => (isDoubt || behind ? [] : use)));
      const onLine = certain.filter((use) => placeOfUse(code, use).line === line);
      const uses = { usesBefore: inFile(before.uses), uses: inFile(found.uses) };
      return pythonFixes(code.textOf(file), onLine, { ...request, ...uses, old, next, successors });
    },
    async declarationsAt({ file, line, column }) {
      const offset = offsetOf(original.textOf(file), line, column);
      const nearest = ({ uses }: ApplicationUses) =>
        uses
          .filter((use) => use.entity && use.file === file && placeOfUse(original, use).line === line)
          .sort((a, b) => Math.abs(a.offset - offset) - Math.abs(b.offset - offset))[0]?.entity;
      return { old: declarationOf(old, nearest(before)), new: declarationOf(next, nearest(after())) };
    },
  };
}

export const pythonTypeChecker: TypeChecker = { compare };
