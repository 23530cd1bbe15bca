import type { Source, SourceDetail } from '../../schema/resources/sources.ts';
import { oneLine } from '../../text/markdown.ts';
import { paint, table } from '../../text/terminal.ts';
import { relativeTime, truncate } from '../../text/words.ts';

const HEALTH_STYLES = {
  new: 'dim',
  healthy: 'green',
  retrying: 'yellow',
  failing: 'red',
  silent: 'yellow',
  paused: 'dim',
} as const;

export const sourceName = ({ kind, location }: Source) => oneLine(`${kind}:${location}`);

function trouble(source: Source): string[] {
  const { health, lastError, lastErrorAt, lastNewsOn } = source;
  if (lastError && lastErrorAt)
    return [`${sourceName(source)} failed ${relativeTime(lastErrorAt)}: ${oneLine(lastError)}`];
  if (health !== 'silent') return [];
  return [`${sourceName(source)} has had no news since ${lastNewsOn}, far longer than is usual for it. Has it moved?`];
}

export function renderSources(sources: Source[]): string {
  const rows = sources.map((source) => [
    source.id,
    source.provider,
    sourceName(source),
    paint(HEALTH_STYLES[source.health], source.health),
    source.lastSuccessAt ? relativeTime(source.lastSuccessAt) : 'never',
    source.capturing
      ? truncate(oneLine(source.activity ?? 'capturing'), 50)
      : source.nextRunAt
        ? relativeTime(source.nextRunAt)
        : '',
  ]);
  return [
    table(['ID', 'PROVIDER', 'SOURCE', 'HEALTH', 'LAST SUCCESS', 'NEXT RUN'], rows),
    ...sources.flatMap(trouble),
  ].join('\n');
}

export function renderSourceDetail(source: SourceDetail): string {
  const { schedule, since, options, attempts, captures } = source;
  const settings = [[schedule, oneLine(since ?? ''), oneLine(JSON.stringify(options))]];
  return [
    renderSources([source]),
    table(['SCHEDULE', 'SINCE', 'OPTIONS'], settings),
    table(
      ['ATTEMPT', 'OUTCOME', 'DRAFTED', 'ERROR'],
      attempts.map(({ startedAt, outcome, drafted, error }) => [
        startedAt,
        outcome,
        String(drafted),
        oneLine(error ?? ''),
      ]),
    ),
    table(
      ['CAPTURED', 'SHA-256', 'URL'],
      captures.map(({ capturedAt, sha256, url }) => [capturedAt, sha256, oneLine(url)]),
    ),
  ].join('\n\n');
}
