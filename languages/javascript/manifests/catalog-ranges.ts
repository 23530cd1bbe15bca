// Raises a range that a workspace takes from a catalog of pnpm, Yarn or Bun.
import path from 'node:path';
import { isScalar, parseDocument } from 'yaml';
import { foldersAbove } from '../../../checkout/files.ts';
import type { InstalledPackage } from '../../packages.ts';
import { catalogPlacesOf, DEPENDENCY_SECTIONS, SETTINGS_FILES } from './workspace-settings.ts';

/** JSON is read as YAML too, for the places of its values. */
function scalarAt(text: string | undefined, places: string[][]) {
  const document = parseDocument(text ?? '', { schema: 'failsafe', uniqueKeys: false });
  return places.map((place) => document.getIn(place, true)).find(isScalar);
}

/** Only the entry of the catalog that the workspace names changes. Another catalog may hold an old release on purpose. */
export function raiseInCatalog(
  read: (file: string) => string | undefined,
  { name, alias = name, workspace }: InstalledPackage,
  to: string,
): { file: string; text: string } | undefined {
  const sections = DEPENDENCY_SECTIONS.toReversed().map((section) => [section, alias]);
  const specifier = scalarAt(read(path.posix.join(workspace, 'package.json')), sections)?.value;
  const places = catalogPlacesOf(String(specifier), alias);
  if (places.length === 0) return undefined;
  for (const folder of new Set(foldersAbove(`${workspace}/`))) {
    for (const file of SETTINGS_FILES.map((each) => path.posix.join(folder, each))) {
      const text = read(file);
      const [start, end] = scalarAt(text, places)?.range ?? [];
      if (text === undefined || start === undefined) continue;
      const raised = text
        .slice(start, end)
        .replace(/^(["']?(?:npm:@?[^"'@]+@)?[\^~]?)[<>=\d][^"']*/, (_, head) => head + to);
      return { file, text: text.slice(0, start) + raised + text.slice(end) };
    }
  }
  return undefined;
}
