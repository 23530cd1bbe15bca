import path from 'node:path';
import type { FindingSite, Findings } from '../../schema/findings.ts';
import { oneLine } from '../../text/markdown.ts';
import { truncate } from '../../text/words.ts';

/** Ten requests. The summary still counts every site. */
const MOST_ANNOTATIONS = 500;
const LEVELS: FindingSite['level'][] = ['error', 'warning', 'notice'];

export interface Annotation extends Pick<FindingSite, 'level' | 'line' | 'message'> {
  /** From the repository's top. */
  file: string;
  title: string;
}

/** The gravest first, since GitHub shows only so many. */
export function annotationsOf({ findings, folder }: Findings): Annotation[] {
  return findings
    .flatMap(({ sites }) => sites)
    .filter(({ standing }) => standing !== 'passed')
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level))
    .slice(0, MOST_ANNOTATIONS)
    .map(({ level, file, line, rule, message }) => ({
      level,
      file: path.posix.join(folder, file),
      line,
      title: truncate(oneLine(`Headwater: ${rule}`), 200),
      message: truncate(oneLine(message), 2000),
    }));
}
