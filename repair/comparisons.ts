// Keeps each type comparison of a repair open, so that the releases and the original code are read once.
import type { FileSource } from '../checkout/files.ts';
import { offsetOf } from '../languages/code-text.ts';
import { languageOf } from '../languages/languages.ts';
import type { Place } from '../languages/places.ts';
import type { TypeBreak, TypeComparison, TypeFindings, UpgradeCheck } from '../languages/type-check.ts';
import { lineAfter, placeBefore } from './patch.ts';

const wordAt = (text: string, { line, column }: Place) => /^[\w$]*/.exec(text.slice(offsetOf(text, line, column)))?.[0];

function keepingOriginal(comparison: TypeComparison): TypeComparison {
  let original: Promise<TypeFindings> | undefined;
  return {
    ...comparison,
    check(overlay) {
      if (overlay?.size) return comparison.check(overlay);
      original ??= comparison.check();
      return original;
    },
  };
}

/** Some doubts arise only from the same text with both releases, so they stay on a line that a patch has not touched. */
function keptDoubt(found: TypeBreak, original: string, patched: string | undefined): TypeBreak[] {
  if (patched === undefined || !found.isDoubt || found.behind) return [];
  const line = lineAfter(original, patched, found.line);
  return original.split('\n')[found.line - 1] === patched.split('\n')[line - 1] ? [{ ...found, line }] : [];
}

export class Comparisons {
  readonly #open = new Map<string, Promise<TypeComparison>>();

  /** That of the original code, which is the first to be asked for. */
  of({ upgrade, files: [file = ''], open }: UpgradeCheck): Promise<TypeComparison> {
    const key = `${languageOf(file)?.id} ${upgrade.name}`;
    const comparison = this.#open.get(key) ?? open().then(keepingOriginal);
    this.#open.set(key, comparison);
    return comparison;
  }

  /** A patched copy is compared with the original. Compared with itself, it could break on both sides unnoticed. */
  async patched(check: UpgradeCheck, source: FileSource, overlay: Map<string, string>): Promise<TypeComparison> {
    const comparison = await this.of(check);
    const own = new Map([...overlay].filter(([file]) => check.files.includes(file)));
    return {
      ...comparison,
      async check() {
        const [before, after] = [await comparison.check(), await comparison.check(own)];
        const doubts = before.breaks
          .flatMap((found) => keptDoubt(found, source.read(found.file) ?? '', own.get(found.file)))
          .filter(({ file, line }) => !after.breaks.some((other) => other.file === file && other.line === line));
        return { ...after, breaks: [...after.breaks, ...doubts] };
      },
      isWrittenByPatch(place) {
        const [original, text] = [source.read(place.file) ?? '', own.get(place.file)];
        return text !== undefined && wordAt(text, place) !== wordAt(original, placeBefore(original, text, place));
      },
      declarationsAt(place) {
        const original = source.read(place.file) ?? '';
        return comparison.declarationsAt(placeBefore(original, own.get(place.file) ?? original, place));
      },
    };
  }
}
