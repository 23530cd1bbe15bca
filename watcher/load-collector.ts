import type { SourceKind } from '../schema/vocabulary.ts';
import type { Collector } from './collector.ts';

/** Each of `SOURCE_KINDS` is a folder under `collectors/`, loaded at first use. */
export async function loadCollector(kind: SourceKind): Promise<Collector> {
  return (await import(`./collectors/${kind}/collector.ts`)).default;
}
