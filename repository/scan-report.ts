// A scan's result with what a reader needs beside each site: the change, the exposure and the code.

import type { FileSource } from '../checkout/files.ts';
import { exposureOf } from '../inventory/exposure.ts';
import type { ExposureConfig, Inventory } from '../inventory/inventory.ts';
import { usesProvider } from '../inventory/uses.ts';
import type { Gap, ScanResult, Site } from '../scan/site.ts';
import type { Change, ChangeSpec } from '../schema/changespec.ts';
import type { Exposure } from '../schema/vocabulary.ts';

export interface ReportedSite extends Site, Pick<Change, 'rule' | 'severity' | 'summary' | 'replacement'> {
  exposure: Exposure;
  exposureReason: string;
  /** With the exposure `date`: the day on which it breaks. */
  exposedOn?: string;
  /** The site's line and those around it. */
  frame: { line: number; text: string }[];
}

export interface ScannedSpec extends Pick<ChangeSpec, 'id' | 'provider' | 'from' | 'to' | 'status'> {
  /** Why it does not apply to the repository. */
  skipped?: string;
}

export interface ScanReport extends Pick<ScanResult, 'files'> {
  specs: ScannedSpec[];
  /** Those that need a change. */
  sites: ReportedSite[];
  /** Those that are only a fallback behind the new field. */
  migrated: ReportedSite[];
  gaps: Gap[];
}

export interface ScanContext {
  source: FileSource;
  inventory: Inventory;
  config?: ExposureConfig;
  /** YYYY-MM-DD. */
  today?: string;
}

const LINES_AROUND = 1;

export function reportScan(result: ScanResult, specs: readonly ChangeSpec[], context: ScanContext): ScanReport {
  const { source, inventory, config = {}, today = new Date().toISOString().slice(0, 10) } = context;
  const sites = result.sites.flatMap((site): ReportedSite[] => {
    const spec = specs.find(({ id }) => id === site.specId);
    const change = spec?.changes.find(({ id }) => id === site.changeId);
    if (!spec || !change) return [];
    const { rule, severity, summary, replacement } = change;
    const {
      exposure,
      reason: exposureReason,
      date: exposedOn,
    } = exposureOf(spec, change, site, inventory, config, today);
    const first = Math.max(1, site.line - LINES_AROUND);
    const lines = (source.read(site.file) ?? '').split(/\r\n?|\n/, site.line + LINES_AROUND).slice(first - 1);
    const frame = lines.map((text, index) => ({ line: first + index, text }));
    return [{ ...site, rule, severity, summary, replacement, exposure, exposureReason, exposedOn, frame }];
  });
  const scanned = specs.map((spec): ScannedSpec => {
    const { id, provider, from, to, status } = spec;
    // A site is better evidence than the inventory.
    const use = sites.some(({ specId }) => specId === id) ? undefined : usesProvider(spec, inventory);
    return { id, provider, from, to, status, skipped: use?.used === false ? use.reason : undefined };
  });
  const isOpen = (id: string) => scanned.some((spec) => spec.id === id && spec.skipped === undefined);
  return {
    specs: scanned,
    sites: sites.filter(({ migrated }) => !migrated),
    migrated: sites.filter(({ migrated }) => migrated),
    gaps: result.gaps.filter(({ specIds }) => specIds.length === 0 || specIds.some(isOpen)),
    files: result.files,
  };
}

/** Where the site's value comes from, in a sentence without its full stop. */
export function explainOrigin({ file, why: { origin, steps } }: Site): string {
  const where = origin.file === file ? `line ${origin.line}` : `${origin.file}:${origin.line}`;
  const through = steps.length > 0 ? `, through ${steps.map(({ callee }) => `\`${callee}\``).join(' → ')}` : '';
  switch (origin.kind) {
    case 'sdk':
      return `From ${origin.path ? `\`${origin.path}\` of ` : ''}the \`${origin.module}\` SDK (${where})${through}`;
    case 'webhook': {
      const [shown, more] = [origin.eventTypes.slice(0, 3), origin.eventTypes.length - 3];
      const types = shown.map((type) => `\`${type}\``).join(', ') + (more > 0 ? ` and ${more} more` : '');
      return `From ${types ? `the webhook ${types}` : 'a webhook'} (${where})${through}`;
    }
    case 'http':
      return `From \`${origin.method} ${origin.url}\` (${where})${through}`;
    case 'annotation':
      return `Declared as \`${origin.type}\` (${where})${through}`;
    case 'literal':
      return 'Given to a client of the provider';
  }
}

/** What to use instead, in a sentence without its full stop. */
export function explainReplacement({ replacement }: ReportedSite): string | undefined {
  return (
    replacement &&
    `Use \`${replacement.path}\`${replacement.cardinality === 'many' ? ', which has one value for each item' : ''}`
  );
}

/** One paragraph, for formats that have a single message for each place. */
export function explainSite(site: ReportedSite): string {
  const sentences = [site.summary, explainReplacement(site), explainOrigin(site), site.exposureReason];
  return sentences.flatMap((sentence) => (sentence ? sentence.replace(/\.?$/, '.') : [])).join(' ');
}
