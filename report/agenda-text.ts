// The four sections that `check` and `pull` print on a terminal, cut to fit one screen.

import type { Findings } from '../schema/findings.ts';
import { oneLine } from '../text/markdown.ts';
import { paint } from '../text/terminal.ts';
import { plural, truncate } from '../text/words.ts';
import { type Agenda, type AgendaItem, lineCounts, type UpgradePlan } from './agenda.ts';
import { notCheckedLines } from './not-checked.ts';

/** With the verdict and the next command, the whole text has at most 40. */
const MOST_LINES = 36;
/** Its heading, the count of what was left out, and a blank line. */
const LINES_AROUND_SECTION = 3;
const LONGEST_LINE = 180;
const MOST_PLACES = 3;
const DAY_MS = 86_400_000;

/** Rows with a lower `rank` are given room first, whichever section they are in. */
interface Row {
  lines: string[];
  rank: number;
}

interface TextSection {
  heading: string;
  rows: Row[];
}

interface Layout {
  /** Leaves out nothing, and cuts no line. */
  isWhole?: boolean;
  /** YYYY-MM-DD. */
  today: string;
}

/** The path of a source that failed would leave no room for the cause. */
const REQUESTED_URL = /(?<=\bRequest to )https?:\/\/([^\s/]+)\S*/;

const shortened = (text: string, { isWhole }: Layout) =>
  isWhole ? oneLine(text) : truncate(oneLine(text).replace(REQUESTED_URL, '$1'), LONGEST_LINE);

function placesOf({ places }: AgendaItem, most: number): string {
  const more = places.length > most ? ` and ${places.length - most} more` : '';
  return paint('cyan', oneLine(places.slice(0, most).join(', '))) + more;
}

function itemRow(item: AgendaItem, rank: number, layout: Layout): Row {
  const days = Math.round((Date.parse(item.date ?? '') - Date.parse(layout.today)) / DAY_MS);
  const when = item.date ? `${paint('bold', item.date)}, in ${plural(days, 'day')}  ` : '';
  const places = placesOf(item, layout.isWhole ? item.places.length : MOST_PLACES);
  return { lines: [`  ${when}${shortened(`${item.subject}: ${item.text}`, layout)}`, `    ${places}`], rank };
}

/** Every plan's title comes before the first line of any. */
function planRows({ title, items }: UpgradePlan, index: number, layout: Layout): Row[] {
  const rows = items.map((item, nth) => ({
    lines: [`    ${placesOf(item, layout.isWhole ? item.places.length : 1)}  ${shortened(item.text, layout)}`],
    rank: 2 + index / 2 + nth,
  }));
  return [{ lines: [`  ${paint('bold', shortened(title, layout))}`], rank: index / 4 }, ...rows];
}

/** Several upgrades that ask for nothing share a line, so that the room goes to those that do. */
function upgradeRows(plans: UpgradePlan[], layout: Layout): Row[] {
  const harmless = plans.flatMap(({ harmlessStep }) => harmlessStep ?? []);
  const isShared = !layout.isWhole && harmless.length > 1;
  const own = isShared ? plans.filter(({ harmlessStep }) => !harmlessStep) : plans;
  const shared = {
    lines: [`  ${shortened(`No line to change: ${harmless.join(', ')}`, layout)}`],
    rank: own.length / 4,
  };
  return [...own.flatMap((plan, index) => planRows(plan, index, layout)), ...(isShared ? [shared] : [])];
}

function textSections(result: Findings, { now, dated, bumps, upgrades }: Agenda, layout: Layout): TextSection[] {
  const heading = (title: string, colour: 'red' | 'yellow' | 'blue', counts = '') =>
    paint(['bold', colour], title) + (counts && `: ${counts}`);
  const sections = [
    {
      heading: heading('Bumped', 'blue'),
      rows: bumps.map(({ title }, index) => ({ lines: [`  ${shortened(title, layout)}`], rank: index / 2 })),
    },
    {
      heading: heading(
        now.some(({ isProven, isConditional }) => isProven && !isConditional) ? 'Broken now' : 'May be broken now',
        'red',
        lineCounts(now),
      ),
      rows: now.map((item, index) => itemRow(item, index / 2, layout)),
    },
    {
      heading: heading('Breaks on a date', 'yellow', lineCounts(dated)),
      rows: dated.map((item, index) => itemRow(item, index, layout)),
    },
    {
      heading: heading('Before you upgrade', 'blue'),
      rows: upgradeRows(upgrades, layout),
    },
    {
      heading: heading('Not checked', 'yellow'),
      rows: notCheckedLines(result).map((line, index) => ({
        lines: [`  ${shortened(line, layout)}`],
        rank: index * 0.75,
      })),
    },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

function rowsThatFit(sections: readonly TextSection[]): Set<Row> {
  let room = MOST_LINES + 1 - sections.length * LINES_AROUND_SECTION;
  const ranked = sections.flatMap(({ rows }) => rows).sort((a, b) => a.rank - b.rank);
  const end = ranked.findIndex(({ lines }) => {
    room -= lines.length;
    return room < 0;
  });
  return new Set(end < 0 ? ranked : ranked.slice(0, end));
}

/** One block of text for each section that has something to say. */
export function renderAgenda(result: Findings, agenda: Agenda, layout: Layout): string[] {
  const sections = textSections(result, agenda, layout);
  const fitting = layout.isWhole ? undefined : rowsThatFit(sections);
  return sections.map(({ heading, rows }) => {
    const shown = rows.filter((row) => fitting?.has(row) ?? true);
    const more =
      rows.length > shown.length ? [paint('dim', `  and ${rows.length - shown.length} more, with --details`)] : [];
    return [heading, ...shown.flatMap(({ lines }) => lines), ...more].join('\n');
  });
}
