import type { ChangeSpec } from '../schema/changespec.ts';
import { RETIREMENT_LIST } from './retired.ts';

type Step = Pick<ChangeSpec, 'source' | 'provider' | 'from' | 'to'>;

/** A document with no title of its own is stored under its address. The group is the host. */
const ADDRESS = /^(?:https?:\/\/)?([\w-]+(?:\.[\w-]+)+)(?::\d+)?\/\S*$/;
const SAYS_NOTHING = /^(index|feed|rss|atom|docs?|en|readme|main|master|latest|v?\d.*|.*year.*|)$/;

/** For an address, what a person would call the page: "acme changelog". */
function sourceTitle({ source, provider }: Step): string {
  const host = source && source.kind !== 'github' && ADDRESS.exec(source.name)?.[1];
  if (!host) return source?.name ?? provider;
  if (source.thirdParty) return `${provider} (by ${host})`;
  if (source.kind === 'openapi') return `${provider} API`;
  const path = source.name.slice(source.name.indexOf(host)).toLowerCase().split('/').slice(1);
  const page = path.map((part) => part.replace(/\..*/, '')).findLast((part) => !SAYS_NOTHING.test(part));
  return `${provider} ${page?.replace(/[-_]/g, ' ') ?? 'release notes'}`;
}

/** "stripe 17.7.0 → 18.0.0". */
export function stepTitle(step: Step): string {
  const { from, to } = step;
  if (to === RETIREMENT_LIST) return `${sourceTitle(step)}: all retirements`;
  return `${sourceTitle(step)} ${from === null ? to : `${from} → ${to}`}`;
}
