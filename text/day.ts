/** The day in UTC of a date, or of a time in milliseconds, such as `2026-03-01`. */
export function utcDay(time: Date | number): string {
  return new Date(time).toISOString().slice(0, 10);
}
