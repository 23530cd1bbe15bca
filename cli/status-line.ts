import { oneLine } from '../text/markdown.ts';
import { truncate } from '../text/words.ts';

/** On a terminal, shows progress on one line that is gone when the work ends. Elsewhere `work` gets no function. */
export async function withStatusLine<Result>(
  work: (progress?: (message: string) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) return work();
  const show = (text: string) => {
    stderr.cursorTo(0);
    stderr.clearLine(0);
    stderr.write(text);
  };
  const width = (stderr.columns || 80) - 1;
  return work((message) => show(truncate(`${oneLine(message)}…`, width))).finally(() => show(''));
}
