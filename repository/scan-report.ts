// A scan's result with what a reader needs beside each site: the change, the exposure and the code.

import type { FileSource } from '../checkout/files.ts';
import { exposureOf } from '../inventory/exposure.ts';
import type { ExposureConfig, Inventory } from '../inventory/inventory.ts';
import { whyNotApplicable } from '../inventory/uses.ts';
import type { Place } from '../languages/places.ts';
import type { Gap, ScanResult, Site, UseRole } from '../scan/site.ts';
import type { Change, ChangeSpec } from '../schema/changespec.ts';
import type { Exposure } from '../schema/vocabulary.ts';
import { utcDay } from '../text/day.ts';

/** A change at a place in the code, as a reader is shown it. */
interface ReportedPlace extends Place, Pick<Change, 'rule' | 'severity' | 'summary' | 'replacement'> {
  specId: string;
  changeId: string;
  exposure: Exposure;
  exposureReason: string;
  /** With the exposure `date`: the day on which it breaks. */
  exposedOn?: string;
  /** The site's line and those around it. */
  frame: { line: number; text: string }[];
}

export type ReportedSite = Site & ReportedPlace;

/** Also a place to which the scan traced no value: a gap, or what only a proof found. `reason` then says what it is. */
export type ShownSite = ReportedPlace & Partial<Site> & { reason?: string };

export const isTraced = (site: ShownSite): site is ReportedSite => site.why !== undefined;

export interface ScannedSpec extends Pick<ChangeSpec, 'id' | 'provider' | 'from' | 'to' | 'status'> {
  /** Why it does not apply to the repository. */
  skipped?: string;
}

export interface ScanReport extends Pick<ScanResult, 'files' | 'unchecked'> {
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
const ROLES: Record<UseRole, string> = {
  argument: 'Given to a call',
  default: 'Set as a value or a default',
  choice: 'Offered in a list',
  url: 'Part of a URL or a request',
  method: "Called through the provider's SDK",
  parameter: 'Sent with a model that refuses it',
};

export function reportPlace<Found extends Place>(
  site: Found,
  spec: ChangeSpec,
  change: Change,
  { source, inventory, config = {}, today = utcDay(new Date()) }: ScanContext,
): Found & ReportedPlace {
  const { id: changeId, rule, severity, summary, replacement } = change;
  const { exposure, reason, date } = exposureOf(spec, change, site, inventory, config, today);
  const first = Math.max(1, site.line - LINES_AROUND);
  const lines = (source.read(site.file) ?? '').split(/\r\n?|\n/, site.line + LINES_AROUND).slice(first - 1);
  const frame = lines.map((text, index) => ({ line: first + index, text }));
  const told = { specId: spec.id, changeId, rule, severity, summary, replacement };
  return { ...site, ...told, exposure, exposureReason: reason, exposedOn: date, frame };
}

export function reportScan(result: ScanResult, specs: readonly ChangeSpec[], context: ScanContext): ScanReport {
  const sites = result.sites.flatMap((site): ReportedSite[] => {
    const spec = specs.find(({ id }) => id === site.specId);
    const change = spec?.changes.find(({ id }) => id === site.changeId);
    return spec && change ? [reportPlace(site, spec, change, context)] : [];
  });
  const scanned = specs.map((spec): ScannedSpec => {
    const { id, provider, from, to, status } = spec;
    return { id, provider, from, to, status, skipped: whyNotApplicable(spec, result, context.inventory) };
  });
  const isOpen = (id: string) => scanned.some((spec) => spec.id === id && spec.skipped === undefined);
  return {
    specs: scanned,
    sites: sites.filter(({ migrated }) => !migrated),
    migrated: sites.filter(({ migrated }) => migrated),
    gaps: result.gaps.filter(({ specIds }) => specIds.length === 0 || specIds.some(isOpen)),
    unchecked: result.unchecked.filter(({ specId }) => isOpen(specId)),
    files: result.files,
  };
}

/** Where the site's value comes from, or why that is not known. */
export function explainOrigin({ file, why, reason }: ShownSite): string | undefined {
  if (!why) return reason;
  const { origin, steps } = why;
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
      return origin.role ? ROLES[origin.role] : 'Given to a client of the provider';
  }
}

/** What to use instead, in a sentence without its full stop. */
export function explainReplacement({ replacement }: ShownSite): string | undefined {
  return (
    replacement &&
    `Use \`${replacement.path}\`${replacement.cardinality === 'many' ? ', which has one value for each item' : ''}`
  );
}

/** One paragraph, for formats that have a single message for each place. */
export function explainSite(site: ShownSite): string {
  const sentences = [site.summary, explainReplacement(site), explainOrigin(site), site.exposureReason];
  return sentences.flatMap((sentence) => (sentence ? sentence.replace(/\.?$/, '.') : [])).join(' ');
}
