import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { decodeText } from '../text/decode.ts';

export interface ProcessUse {
  pid: number;
  parent: number;
  kilobytes: number;
}

function fromProc(): ProcessUse[] {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    try {
      const status = decodeText(readFileSync(`/proc/${pid}/status`));
      const field = (name: string) => Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(status)?.[1] ?? 0);
      return [{ pid: Number(pid), parent: field('PPid'), kilobytes: field('RssAnon') + field('RssShmem') }];
    } catch {
      // It ended after the listing.
      return [];
    }
  });
}

function fromPs(): ProcessUse[] {
  const lines = decodeText(execFileSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,rss=']))
    .trim()
    .split('\n');
  return lines.map((line) => {
    const [pid = 0, parent = 0, kilobytes = 0] = line.trim().split(/\s+/).map(Number);
    return { pid, parent, kilobytes };
  });
}

const LISTERS: Partial<Record<NodeJS.Platform, () => ProcessUse[]>> = { linux: fromProc, darwin: fromPs };

/** A running process and all its descendants. */
export function processTree(root: number): ProcessUse[] {
  const all = LISTERS[process.platform]?.() ?? [];
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

/** A negative `pid` names a process group. */
export function endProcess(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}
