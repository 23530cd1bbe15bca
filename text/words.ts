/** "1 change", "2 changes". */
export function plural(count: number, one: string, many = `${one}s`): string {
  // `toLocaleString` would load ICU, which takes longer than a small diff.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
}

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

/** "3 minutes ago", "in 2 days". */
export function relativeTime(time: string | number, now = Date.now()): string {
  // To the second, so that what was set for ten minutes a moment ago is not "in 9 minutes".
  const ahead = Math.round((new Date(time).getTime() - now) / 1000) * 1000;
  const unit = UNITS.find(([, length]) => Math.abs(ahead) >= length);
  if (!unit) return 'now';
  const span = plural(Math.floor(Math.abs(ahead) / unit[1]), unit[0]);
  return ahead > 0 ? `in ${span}` : `${span} ago`;
}

export function truncate(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
