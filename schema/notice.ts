// What a delivery tells, whatever its format. It stands apart from the zod schemas, which short commands do not load.
import type { FindingDetail } from './resources/findings.ts';
import type { SpecSummary } from './resources/review.ts';
import type { EventType, Severity } from './vocabulary.ts';

export const WEBHOOK_FORMATS = ['standard', 'slack', 'discord'] as const;
/** With the one that only the GitHub App gives to a webhook. */
export const DELIVERY_FORMATS = [...WEBHOOK_FORMATS, 'github'] as const;
export type WebhookFormat = (typeof DELIVERY_FORMATS)[number];

/** What a team channel can choose to hear. */
export const CHANNEL_TOPICS = [
  'findings',
  'digest',
  'releases',
  'drafts',
  'reminders',
  'sources',
  'fleet',
  'webhooks',
] as const;
export type ChannelTopic = (typeof CHANNEL_TOPICS)[number];
export const DEFAULT_TOPICS: ChannelTopic[] = ['findings', 'digest', 'fleet'];

export const DELIVERY_STATES = ['pending', 'held', 'delivered', 'failed'] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export interface SpecNews extends Omit<SpecSummary, 'releaseId' | 'createdAt'> {
  /** The same event in the feed. */
  eventId: string;
  severity: Severity;
  reason?: string;
}

export interface ReleaseOutline {
  /** Of its leading spec. */
  id: string;
  provider: string;
  title: string;
  severity: Severity;
}

export interface ReleaseNews extends ReleaseOutline {
  specIds: string[];
  /** Of facts, so that what several specs tell counts once. */
  counts: Record<Severity, number>;
  highlights: { severity: Severity; summary: string; sunsetOn?: string }[];
  /** The channel has heard of this release before, and whether it is breaking has changed since. */
  update: boolean;
}

/** The first few of `count` items. */
export interface Digest<Item> {
  count: number;
  items: Item[];
}

export interface SourceNews {
  id: string;
  provider: string;
  name: string;
  health: 'failing' | 'silent' | 'healthy';
  error?: string;
}

export interface RepositoryNews {
  subscriptionId: string;
  repository: string;
  /** Those that it fails against, or else all that it uses. */
  providers: string[];
}

type ChangeAndDeadline =
  'provider' | 'specId' | 'changeId' | 'status' | 'release' | 'summary' | 'verdict' | 'due' | 'exposure';

/** One change, with the deadline and verdict of the repository that it presses most. */
export interface FindingNews extends Pick<FindingDetail, ChangeAndDeadline> {
  /** The name of what stops working, where the change is a sunset. */
  retired: string | null;
  repositories: Digest<Pick<FindingDetail, 'repository' | 'sites' | 'owners'>>;
}

/** The week's releases that touch no repository, and what is still open. */
export interface WeeklyNews extends Digest<ReleaseOutline> {
  since: string;
  openFindings: number;
}

export interface NoticeData extends Record<EventType, SpecNews> {
  'findings.raised': Digest<FindingNews>;
  'digest.weekly': WeeklyNews;
  'release.verified': ReleaseNews;
  'release.withdrawn': ReleaseOutline & { specIds: string[]; reason?: string; partly: boolean };
  'drafts.added': Digest<ReleaseOutline>;
  'drafts.waiting': Digest<ReleaseOutline & { since: string }>;
  'sources.unhealthy': Digest<SourceNews>;
  'sources.recovered': Digest<SourceNews>;
  'repository.failing': RepositoryNews;
  'repository.silent': RepositoryNews;
  'webhooks.disabled': Digest<{ id: string; name: string; url: string; reason: string }>;
  'webhook.test': { webhookId: string };
}

export type NoticeType = keyof NoticeData;
export type Notice<Type extends NoticeType = NoticeType> = {
  [Each in Type]: { type: Each; data: NoticeData[Each] };
}[Type];
