// The result of `check` or `pull` in the order in which it must be dealt with. Its text is others' and raw.

import { compareNumbered } from '../languages/versions.ts';
import { groupsOf } from '../platform/groups.ts';
import { isFailure } from '../repository/pull/standing.ts';
import type { FindingSite, Findings, NamedSpec } from '../schema/findings.ts';
import { plural } from '../text/words.ts';
import { isOpen } from './sections.ts';

interface OpenSite extends FindingSite {
  spec: NamedSpec;
  /** It is from a draft that awaits review at the server. */
  isPending: boolean;
}

/** One thing that is wrong, with all the lines that it is wrong at. */
export interface AgendaItem {
  /** The package or the provider. */
  subject: string;
  text: string;
  /** Each `FILE:LINE` once. */
  places: string[];
  /** A proof shows that the lines break. */
  isProven: boolean;
  /** Whether they break yet depends on a version that the code does not show. */
  isConditional: boolean;
  isPending: boolean;
  date?: string;
  specId: string;
}

/** All that one upgrade asks for. */
export interface UpgradePlan {
  /** As in `acme 1.4.0 to 3.0.0: 3 lines`. */
  title: string;
  /** As in `acme 1.4.0 to 3.0.0`, for an upgrade that was checked in full and asks for nothing. */
  harmlessStep?: string;
  items: AgendaItem[];
}

export interface Agenda {
  now: AgendaItem[];
  /** Soonest first. */
  dated: AgendaItem[];
  /** For the bumps that `check --base` was given. Their items are among `now`. */
  bumps: UpgradePlan[];
  /** The longest first. */
  upgrades: UpgradePlan[];
}

const isOfPackage = ({ source }: NamedSpec) => source?.kind === 'npm' || source?.kind === 'pypi';
const subjectOf = (spec: NamedSpec) => (isOfPackage(spec) && spec.source?.name) || spec.provider;
const placeOf = ({ file, line }: FindingSite) => `${file}:${line}`;

function timeOf({ exposure, standing }: FindingSite): 'snoozed' | 'dated' | 'now' | 'upgrade' {
  if (standing === 'snoozed') return standing;
  if (exposure === 'date') return 'dated';
  return standing === 'due' ? 'now' : 'upgrade';
}

/** A notice's and a compiler's own words say more than the summary of the change. */
function siteText({ proof, reason, summary, changeId, replacement, verdict }: FindingSite): string {
  if (reason && verdict === 'INDETERMINATE' && changeId !== 'unlisted') return `${summary} ${reason}`;
  if (reason && (proof === 'notice' || changeId === 'unlisted')) return reason;
  return replacement && !summary.includes(replacement.path) ? `${summary} Use \`${replacement.path}\`.` : summary;
}

function itemText(site: OpenSite): string {
  const unknown = site.exposure === 'unknown' ? ['depends on a version that the code does not show'] : [];
  const doubts = [
    ...(isFailure(site.verdict) ? [] : ['undecided']),
    ...unknown,
    ...(site.isPending ? ['unreviewed draft'] : []),
  ];
  return doubts.length > 0 ? `(${doubts.join(', ')}) ${siteText(site)}` : siteText(site);
}

function itemsOf(all: readonly OpenSite[]): AgendaItem[] {
  // A line that must be changed gains nothing from a doubt about it.
  const failing = new Set(all.filter(({ verdict }) => isFailure(verdict)).map(placeOf));
  const sites = all.filter((site) => isFailure(site.verdict) || !failing.has(placeOf(site)));
  const groups = groupsOf(sites, (site) => `${subjectOf(site.spec)} ${site.exposedOn} ${itemText(site)}`);
  const items = [...groups.values()].map((group): AgendaItem => {
    const [first] = group;
    return {
      subject: subjectOf(first.spec),
      text: itemText(first),
      places: [...new Set(group.map(placeOf))],
      isProven: isFailure(first.verdict),
      isConditional: first.exposure === 'unknown',
      isPending: first.isPending,
      date: first.exposure === 'date' ? first.exposedOn : undefined,
      specId: first.spec.id,
    };
  });
  const doubt = ({ isPending, isProven }: AgendaItem) => 2 * Number(isPending) + Number(!isProven);
  return items.sort(
    (a, b) => (a.date ?? '').localeCompare(b.date ?? '') || doubt(a) - doubt(b) || b.places.length - a.places.length,
  );
}

/** "3 lines, and 2 undecided". Empty for none. */
export function lineCounts(items: readonly AgendaItem[]): string {
  const proven = new Set(items.filter(({ isProven }) => isProven).flatMap(({ places }) => places));
  const undecided = new Set(items.flatMap(({ places }) => places)).size - proven.size;
  if (proven.size === 0) return undecided > 0 ? `${plural(undecided, 'line')} undecided` : '';
  return plural(proven.size, 'line') + (undecided > 0 ? `, and ${undecided} undecided` : '');
}

function planOf(step: string, sites: readonly OpenSite[], isWhole: boolean): UpgradePlan {
  const items = itemsOf(sites.filter(isOpen));
  const snoozed = new Set(sites.filter((site) => !isOpen(site)).map(placeOf)).size;
  const found = [lineCounts(items), snoozed > 0 && `${plural(snoozed, 'line')} snoozed`].filter(Boolean).join(', ');
  const counts = found || (isWhole ? 'no line to change' : 'no line found');
  return {
    title: `${step}: ${counts}${isWhole ? '' : ', not checked in full'}`,
    harmlessStep: isWhole && !found ? step : undefined,
    items,
  };
}

function isCheckedInFull(name: string, { findings, unchecked, coverage }: Findings): boolean {
  const isOwn = ({ spec }: { spec: NamedSpec }) => isOfPackage(spec) && subjectOf(spec) === name;
  return !(
    findings.some((finding) => isOwn(finding) && finding.unanalysed?.length) ||
    unchecked.some((change) => isOwn(change) && change.blocking) ||
    coverage.some((entry) => entry.package?.name === name && !entry.covered)
  );
}

/** A server has a spec for each release. Those of one package, or of one provider's API, make one plan. */
function upgradePlans(sites: readonly OpenSite[], result: Findings): UpgradePlan[] {
  const { upgrades = [], coverage } = result;
  const known = upgrades.map(({ name, from, to, specId }) => {
    // A line that is shown as broken now or on a date must still be changed for the upgrade.
    const own = sites.filter(({ spec, alsoIn }) => [spec.id, ...alsoIn].includes(specId ?? ''));
    return planOf(`${name} ${from} to ${to}`, own, isCheckedInFull(name, result));
  });
  const rest = sites.filter(
    (site) => timeOf(site) === 'upgrade' && !upgrades.some(({ specId }) => specId === site.spec.id),
  );
  const others = [...groupsOf(rest, ({ spec }) => `${isOfPackage(spec)} ${subjectOf(spec)}`).values()].map((own) => {
    const name = subjectOf(own[0].spec);
    const specs = own.map(({ spec }) => spec).sort((a, b) => compareNumbered(a.to, b.to));
    const installed = coverage.find((entry) => entry.package?.name === name)?.package?.version;
    const [from, to] = [installed ?? specs[0]?.from, specs.at(-1)?.to];
    // A package that is past the step is held back by a pinned API version.
    const isAhead = isOfPackage(own[0].spec) && from && compareNumbered(from, to ?? '') < 0;
    return planOf(isAhead ? `${name} ${from} to ${to}` : `${name}, with a newer API version`, own, true);
  });
  const size = ({ items }: UpgradePlan) => items.flatMap(({ places }) => places).length;
  return [...known, ...others].sort((a, b) => size(b) - size(a));
}

function bumpPlans(sites: readonly OpenSite[], result: Findings): UpgradePlan[] {
  return result.bumps
    .filter(({ kind, basis, from }) => kind === 'package' && basis !== 'ignored' && from !== '?')
    .map(({ name, from, to, basis }) => {
      const own = sites.filter(({ spec }) => subjectOf(spec) === name);
      return planOf(`${name} ${from} to ${to}`, own, basis !== 'unknown' && isCheckedInFull(name, result));
    });
}

export function agendaOf(result: Findings): Agenda {
  const sites: OpenSite[] = [
    ...result.findings.flatMap(({ spec, sites }) => sites.map((site) => ({ ...site, spec, isPending: false }))),
    ...result.pending.flatMap((spec) => spec.sites.map((site) => ({ ...site, spec, isPending: true }))),
  ].filter((site) => isOpen(site) || site.standing === 'snoozed');
  const times = groupsOf(sites, timeOf);
  return {
    now: itemsOf(times.get('now') ?? []),
    dated: itemsOf(times.get('dated') ?? []),
    bumps: bumpPlans(sites, result),
    upgrades: upgradePlans(sites, result),
  };
}
