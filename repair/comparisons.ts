// Keeps each type comparison of a repair open, so that the releases and the original code are read once.
import type { FileSource } from '../checkout/files.ts';
import { offsetOf } from '../languages/code-text.ts';
import { languageOf } from '../languages/languages.ts';
import type { Place } from '../languages/places.ts';
import type { TypeComparison, TypeFindings, UpgradeCheck } from '../languages/type-check.ts';
import { placeBefore } from './patch.ts';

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
    const textsOf = ({ file }: Place) => {
      const original = source.read(file) ?? '';
      return [original, own.get(file) ?? original] as const;
    };
    const before = (place: Place) => placeBefore(...textsOf(place), place);
    return {
      ...comparison,
      check: () => comparison.check(own),
      isWrittenByPatch(place) {
        const [original, text] = textsOf(place);
        return wordAt(text, place) !== wordAt(original, before(place));
      },
      isWrittenForNew: async (place, part) => (await comparison.isWrittenForNew?.(place, part, own)) ?? false,
      declarationsAt: (place) => comparison.declarationsAt(before(place)),
      stillDeclares: async (place, ...what) => (await comparison.stillDeclares?.(before(place), ...what)) ?? false,
    };
  }
}
