// Each notice in words, for people. Every string here may hold others' text; each format makes it inert in its own way.

import type {
  Digest,
  Notice,
  NoticeData,
  NoticeType,
  ReleaseNews,
  ReleaseOutline,
  SourceNews,
  SpecNews,
} from '../../schema/notice.ts';
import { SEVERITIES, type Severity } from '../../schema/vocabulary.ts';
import { isProven } from '../../specs/impact.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { oneLine } from '../../text/markdown.ts';
import { plural, truncate } from '../../text/words.ts';
import { PAGES, specPage } from '../links.ts';
import { findingSentence } from './finding-sentence.ts';

const TITLE_CHARACTERS = 150;
const LINE_CHARACTERS = 300;

export interface CardLine {
  /** Backticks mark code. */
  text: string;
  page?: string;
}

export interface Card {
  title: string;
  tone: Severity | 'good';
  /** A path on the server. */
  page: string;
  lines: CardLine[];
  footer?: string;
}

function tally(counts: Record<Severity, number>): string {
  const named = SEVERITIES.flatMap((severity) =>
    counts[severity] > 0 ? plural(counts[severity], severity, severity) : [],
  );
  return named.join(', ') || 'no changes';
}

function listing<Item>(
  { count, items }: Digest<Item>,
  lineOf: (item: Item) => CardLine,
): Pick<Card, 'lines' | 'footer'> {
  return { lines: items.map(lineOf), footer: count > items.length ? `and ${count - items.length} more` : undefined };
}

const because = (reason: string | undefined): CardLine[] => (reason ? [{ text: `Reason: ${reason}` }] : []);

const specCard = (word: string, tone?: Card['tone']) => (spec: SpecNews) => ({
  title: `${word}: ${stepTitle(spec)}`,
  tone: tone ?? spec.severity,
  page: specPage(spec.id),
  lines: [{ text: spec.headline }, ...because(spec.reason)],
  footer: `${spec.provider} · ${tally(spec.counts)}`,
});

function releaseWord(severity: Severity, update: boolean): string {
  if (severity === 'breaking') return update ? 'Breaking after all' : 'Breaking';
  return update ? 'Corrected, and not breaking' : 'Verified';
}

function highlightLine({ summary, sunsetOn }: ReleaseNews['highlights'][number]): CardLine {
  return { text: sunsetOn && !summary.includes(sunsetOn) ? `Sunset on ${sunsetOn}: ${summary}` : summary };
}

const releaseLine = ({ id, title, severity }: ReleaseOutline) => ({
  text: `${title} (${severity})`,
  page: specPage(id),
});

function sourceLine({ provider, name, health, error }: SourceNews): CardLine {
  const states = {
    failing: ` is failing. ${error ?? ''}`,
    silent: ' has been silent far longer than usual.',
    healthy: '',
  };
  return { text: `\`${name}\` (${provider})${states[health]}` };
}

function findingsCard(digest: NoticeData['findings.raised']): Card {
  const [first] = digest.items;
  const { lines, footer } = listing(digest, (news) => ({
    text: findingSentence(news) + (news.status === 'draft' ? '. Not yet reviewed.' : ''),
    page: specPage(news.specId),
  }));
  const card = { tone: digest.items.some(isProven) ? 'breaking' : 'risky', page: PAGES.findings, footer } as const;
  const sentence = first && digest.count === 1 ? findingSentence(first) : undefined;
  if (!first || !sentence || sentence.length > TITLE_CHARACTERS) {
    return { ...card, title: `${plural(digest.count, 'change touches', 'changes touch')} your code`, lines };
  }
  const review =
    first.status === 'draft' ? [{ text: 'Not yet reviewed: open the draft.', page: specPage(first.specId) }] : [];
  return { ...card, title: sentence, lines: [{ text: first.retired ? first.summary : '' }, ...review] };
}

function weeklyCard(digest: NoticeData['digest.weekly']): Card {
  const { count, openFindings } = digest;
  const open = openFindings > 0 ? `; ${plural(openFindings, 'finding is', 'findings are')} open` : '';
  return {
    title: `This week: ${plural(count, 'release')} with no finding${open}`,
    tone: 'info',
    page: openFindings > 0 ? PAGES.findings : PAGES.queue,
    ...listing(digest, releaseLine),
  };
}

const CARDS: { [Type in NoticeType]: (data: NoticeData[Type]) => Card } = {
  'findings.raised': findingsCard,
  'digest.weekly': weeklyCard,
  'changespec.drafted': specCard('Draft, not yet verified'),
  'changespec.verified': specCard('Verified'),
  'changespec.rejected': specCard('Rejected', 'info'),
  'changespec.withdrawn': specCard('Withdrawn', 'info'),
  'release.verified': ({ id, provider, title, severity, counts, highlights, update }) => ({
    title: `${releaseWord(severity, update)}: ${title}`,
    tone: severity,
    page: specPage(id),
    lines: highlights.map(highlightLine),
    footer: `${provider} · ${tally(counts)}`,
  }),
  'release.withdrawn': ({ id, provider, title, reason, partly }) => ({
    title: `${partly ? 'Breaking changes withdrawn' : 'Withdrawn'}: ${title}`,
    tone: 'info',
    page: specPage(id),
    lines: because(reason),
    footer: provider,
  }),
  'drafts.added': (digest) => ({
    title: `${plural(digest.count, 'new release awaits', 'new releases await')} review`,
    tone: digest.items[0]?.severity ?? 'info',
    page: PAGES.queue,
    ...listing(digest, releaseLine),
  }),
  'drafts.waiting': (digest) => ({
    title: `${plural(digest.count, 'breaking release still awaits', 'breaking releases still await')} review`,
    tone: 'breaking',
    page: PAGES.queue,
    ...listing(digest, ({ id, title, since }) => ({
      text: `${title}, since ${since.slice(0, 10)}`,
      page: specPage(id),
    })),
  }),
  'sources.unhealthy': (digest) => ({
    title: `${plural(digest.count, 'source needs', 'sources need')} attention`,
    tone: 'risky',
    page: PAGES.sources,
    ...listing(digest, sourceLine),
  }),
  'sources.recovered': (digest) => ({
    title: `${plural(digest.count, 'source has', 'sources have')} recovered`,
    tone: 'good',
    page: PAGES.sources,
    ...listing(digest, sourceLine),
  }),
  'repository.failing': ({ repository, providers }) => ({
    title: `${repository} is failing`,
    tone: 'breaking',
    page: PAGES.fleet,
    lines: [{ text: `Its last verification failed against ${providers.join(', ')}.` }],
  }),
  'repository.silent': ({ repository }) => ({
    title: `${repository} has gone silent`,
    tone: 'risky',
    page: PAGES.fleet,
    lines: [{ text: 'It has stopped reporting. Check that `headwater pull` still runs in its CI.' }],
  }),
  'webhooks.disabled': (digest) => ({
    title: `${plural(digest.count, 'webhook was', 'webhooks were')} disabled`,
    tone: 'risky',
    page: PAGES.webhooks,
    ...listing(digest, ({ id, url, reason }) => ({ text: `\`${id}\` to \`${url}\`: ${reason}` })),
  }),
  'webhook.test': ({ webhookId }) => ({
    title: 'A test from Headwater',
    tone: 'good',
    page: PAGES.webhooks,
    lines: [{ text: `Webhook \`${webhookId}\` works.` }],
  }),
};

/** Its title and each line are one line of bounded length, and it has at most ten lines. */
export function cardOf<Type extends NoticeType>({ type, data }: Notice<Type>): Card {
  const card = CARDS[type](data);
  const lines = card.lines.map((line) => ({ ...line, text: truncate(oneLine(line.text), LINE_CHARACTERS) }));
  return { ...card, title: truncate(oneLine(card.title), TITLE_CHARACTERS), lines: lines.filter(({ text }) => text) };
}
