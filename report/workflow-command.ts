import { plain } from '../text/markdown.ts';

/** A line that a GitHub Actions runner obeys, such as an annotation. Others' text cannot end it or start another. */
export function workflowCommand(
  name: string,
  properties: Record<string, string | number | undefined>,
  message: string,
): string {
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  const written = given.map(([key, value]) => `${key}=${plain(String(value)).replace(/[%\n:,]/g, encodeURIComponent)}`);
  return `::${name} ${written.join(',')}::${plain(message).replace(/[%\n]/g, encodeURIComponent)}`;
}
