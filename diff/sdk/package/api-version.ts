import { type PackageFiles, textOfPackageFile } from './files.ts';
import type { PackageFacts } from './surface.ts';

/** A constant, field or header whose name ends in "version", given a date: the way providers version an API. */
const PINNED =
  /version['"]?[\]?]?(?:: ?\w+)? ?[:=] ?(?:[^'"\n]{0,400}(?:\?\?|\|\||:) )?['"](\d{4}-\d\d-\d\d[\w.-]*)['"]/gi;
const COMMENT = /^\s*(\*|\/\/|\/\*|#)/;

/** The API version that the package's code names most often. */
export function pinnedApiVersion(files: PackageFiles): PackageFacts['apiVersion'] {
  const found = new Map<string, { value: string; location: string; count: number }>();
  for (const file of [...files.keys()].sort()) {
    const text = textOfPackageFile(files, file) ?? '';
    for (const { 1: value = '', index } of text.matchAll(PINNED)) {
      if (COMMENT.test(text.slice(text.lastIndexOf('\n', index) + 1, index))) continue;
      const pin = found.get(value) ?? {
        value,
        location: `${file}:${text.slice(0, index).split('\n').length}`,
        count: 0,
      };
      pin.count += 1;
      found.set(value, pin);
    }
  }
  const [best] = [...found.values()].sort((a, b) => b.count - a.count || (a.value < b.value ? 1 : -1));
  return best && { value: best.value, location: best.location };
}
