import { inertInLog } from '../text/ci-log.ts';
import { plain } from '../text/markdown.ts';

const inert = (text: string) => inertInLog(plain(text));

/** A line that a GitHub Actions runner obeys, such as an annotation. Others' text cannot end it or start another. */
export function workflowCommand(
  name: string,
  properties: Record<string, string | number | undefined>,
  message: string,
): string {
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  const written = given.map(([key, value]) => `${key}=${inert(String(value)).replace(/[%\n:,]/g, encodeURIComponent)}`);
  return `::${name} ${written.join(',')}::${inert(message).replace(/[%\n]/g, encodeURIComponent)}`;
}
