// Tries the checker's candidates in rounds, since one fix can uncover the next, and keeps those that it then accepts.
import type { FileSource } from '../../checkout/files.ts';
import type { Place } from '../../languages/places.ts';
import { applyEdits, type Edit } from '../../languages/rewriting/edits.ts';
import type { CodeFix, FixRequest } from '../../languages/rewriting/fix.ts';
import { offsetsBefore } from '../../languages/rewriting/offsets.ts';
import type { TypeBreak, TypeComparison } from '../../languages/type-check.ts';
import { groupsOf } from '../../platform/groups.ts';
import { placeBefore } from '../patch.ts';

/** Each round is one compilation. */
const MOST_ROUNDS = 8;
/** A pass that ends in an error is made again without the fixes that are to blame. */
const MOST_PASSES = 5;

export interface FixSearch extends Pick<FixRequest, 'successorsOf'> {
  comparison: TypeComparison;
  /** The repository before any patch. Lines are named by their numbers there. */
  source: FileSource;
  /** The texts that earlier patches have written. */
  earlier: ReadonlyMap<string, string>;
  mayFix(file: string, line: number): boolean;
}

export interface AppliedFix extends CodeFix {
  file: string;
  line: number;
  /** The name that the break was about. */
  name?: string;
  /** Another candidate is left to try in its place. */
  hasAlternative: boolean;
}

export interface FixesFound {
  texts: ReadonlyMap<string, string>;
  fixes: AppliedFix[];
  /** The breaks that are left, by their lines before any patch. */
  left: TypeBreak[];
}

export interface RejectedFix {
  fix: AppliedFix;
  /** The error that it left or brought. */
  error: TypeBreak;
}

const lineKeyOf = ({ file, line }: { file: string; line: number }) => `${line} ${file}`;
const keyOfFix = (fix: Pick<AppliedFix, 'file' | 'line' | 'title'>) => `${fix.title} ${lineKeyOf(fix)}`;
const isSameEdit = (a: Edit, b: Edit) => a.start === b.start && a.end === b.end && a.text === b.text;

export const isBehindOtherLine = (found: TypeBreak) => found.behind && lineKeyOf(found.behind) !== lineKeyOf(found);

class Rounds {
  readonly rejected = new Map<string, RejectedFix>();

  constructor(private readonly search: FixSearch) {}

  #textOf(file: string, texts: ReadonlyMap<string, string>): string {
    return texts.get(file) ?? this.search.source.read(file) ?? '';
  }

  async breaksWith(texts: ReadonlyMap<string, string>): Promise<{ found: TypeBreak; original: TypeBreak }[]> {
    const { comparison, source } = this.search;
    const { breaks } = await comparison.check(texts);
    const before = (place: Place) => placeBefore(source.read(place.file) ?? '', this.#textOf(place.file, texts), place);
    return breaks.map((found) => ({
      found,
      original: { ...found, ...before(found), behind: found.behind && before(found.behind) },
    }));
  }

  /** For each thing at fault on the line, the likeliest candidate that has not been rejected. */
  async #candidatesFor(found: TypeBreak, line: number, texts: ReadonlyMap<string, string>): Promise<AppliedFix[]> {
    const { comparison, source, successorsOf } = this.search;
    const { file, name } = found;
    const offsetBefore = offsetsBefore(source.read(file) ?? '', this.#textOf(file, texts));
    const isOpen = ({ title }: CodeFix) => !this.rejected.has(keyOfFix({ file, line, title }));
    const open = await comparison.fixesFor({ found, overlay: texts, offsetBefore, successorsOf, isOpen });
    return [...groupsOf(open, ({ at }) => at).values()].flatMap(([fix, other]) =>
      fix ? { ...fix, file, line, name, hasAlternative: other !== undefined } : [],
    );
  }

  /** Applies candidates until there are no more. One that overlaps another waits for the next round. */
  async pass(): Promise<FixesFound> {
    let texts = this.search.earlier;
    const fixes: AppliedFix[] = [];
    for (let round = 1; ; round += 1) {
      const breaks = await this.breaksWith(texts);
      const edits = new Map<string, Edit[]>();
      for (const { found, original } of round > MOST_ROUNDS ? [] : breaks) {
        const { file, isDoubt } = found;
        if (isDoubt || isBehindOtherLine(found) || !this.search.mayFix(file, original.line)) continue;
        for (const fix of await this.#candidatesFor(found, original.line, texts)) {
          const made = edits.get(file) ?? [];
          const all = [...made, ...fix.edits.filter((edit) => !made.some((other) => isSameEdit(edit, other)))];
          if (applyEdits(this.#textOf(file, texts), all) === undefined) continue;
          edits.set(file, all);
          fixes.push(fix);
        }
      }
      if (edits.size === 0) return { texts, fixes, left: breaks.map(({ original }) => original) };
      const patched = [...edits].map(
        ([file, own]) => [file, applyEdits(this.#textOf(file, texts), own) ?? ''] as const,
      );
      texts = new Map([...texts, ...patched]);
    }
  }
}

/** The fixes that an error speaks against: none where the code had that error anyway. */
function blamedFor(error: TypeBreak, fixes: AppliedFix[], before: TypeBreak[]): AppliedFix[] {
  // It only follows from the error on another line, which is judged by itself.
  if (isBehindOtherLine(error) || error.isUncovered) return [];
  const had = before.filter((other) => lineKeyOf(other) === lineKeyOf(error));
  const onLine = fixes.filter((fix) => lineKeyOf(fix) === lineKeyOf(error));
  const last = onLine.at(-1);
  if (last) {
    const isOtherFault = had.some(({ name }) => name === error.name) && onLine.every(({ name }) => name !== error.name);
    return isOtherFault ? [] : last.hasAlternative ? [last] : onLine;
  }
  // A line that was only in doubt does not excuse an error that is now certain.
  if (had.some(({ isDoubt }) => error.isDoubt || !isDoubt)) return [];
  const inFile = fixes.filter(({ file }) => file === error.file);
  // A doubt in a file that no fix has touched stays in the report as undecided.
  if (error.isDoubt && inFile.length === 0) return [];
  const nearest = inFile.filter(({ line }) => line < error.line).sort((a, b) => b.line - a.line)[0];
  return nearest ? [nearest] : inFile.length > 0 ? inFile : fixes;
}

/** An error about another name on a fixed line may come from a fix above it. If that one is blamed too, it goes first. */
function likeliestOf(blamed: RejectedFix[]): RejectedFix[] {
  const isUnsure = ({ fix, error }: RejectedFix) => lineKeyOf(fix) === lineKeyOf(error) && fix.name !== error.name;
  const hasBlameAbove = ({ fix }: RejectedFix) =>
    blamed.some((other) => !isUnsure(other) && other.fix.file === fix.file && other.fix.line < fix.line);
  return blamed.filter((each) => !isUnsure(each) || !hasBlameAbove(each));
}

/** With the fixes that it gives, each fixed line passes the checker, and no line that passed before fails. */
export async function findFixes(search: FixSearch): Promise<FixesFound & { rejected: RejectedFix[] }> {
  const rounds = new Rounds(search);
  const before = (await rounds.breaksWith(search.earlier)).map(({ original }) => original);
  for (let pass = 1; pass <= MOST_PASSES; pass += 1) {
    const found = await rounds.pass();
    const isLate = pass >= MOST_PASSES - 2;
    const blamed = found.left.flatMap((error) => {
      const fixes = blamedFor(error, found.fixes, before);
      // With few passes left, the rest of the file goes too, so that the other files' fixes are not lost.
      const ofFile = isLate && fixes.length > 0 ? found.fixes.filter(({ file }) => file === error.file) : [];
      return [...fixes, ...ofFile].map((fix) => ({ fix, error }));
    });
    if (blamed.length === 0) return { ...found, rejected: [...rounds.rejected.values()] };
    for (const each of isLate ? blamed : likeliestOf(blamed)) rounds.rejected.set(keyOfFix(each.fix), each);
  }
  return { texts: search.earlier, fixes: [], left: before, rejected: [...rounds.rejected.values()] };
}
