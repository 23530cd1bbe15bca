import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { decodeText } from '../text/decode.ts';

export interface ProcessUse {
  pid: number;
  parent: number;
  kilobytes: number;
}

/** Nothing, if the process or thread has ended since it was listed. */
function unlessEnded<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function useOf(pid: number): ProcessUse[] {
  return unlessEnded(() => {
    const status = decodeText(readFileSync(`/proc/${pid}/status`));
    const field = (name: string) => Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(status)?.[1] ?? 0);
    return [{ pid, parent: field('PPid'), kilobytes: field('RssAnon') + field('RssShmem') }];
  });
}

function childrenOf(pid: number): number[] {
  const startedBy = (thread: string) =>
    unlessEnded(() => decodeText(readFileSync(`/proc/${pid}/task/${thread}/children`)).match(/\d+/g) ?? []);
  return unlessEnded(() => readdirSync(`/proc/${pid}/task`))
    .flatMap(startedBy)
    .map(Number);
}

/** Most kernels list each thread's children, which saves reading about every process of the machine. */
function fromProc(root: number): ProcessUse[] {
  if (!existsSync(`/proc/self/task/${process.pid}/children`)) {
    const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
    return pids.map(Number).flatMap(useOf);
  }
  const family = new Set([root]);
  for (const pid of family) for (const child of childrenOf(pid)) family.add(child);
  return [...family].flatMap(useOf);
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

/** Each lists at least the root and its descendants. */
const LISTERS: Partial<Record<NodeJS.Platform, (root: number) => ProcessUse[]>> = { linux: fromProc, darwin: fromPs };

/** A running process and all its descendants. */
export function processTree(root: number): ProcessUse[] {
  const all = LISTERS[process.platform]?.(root) ?? [];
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
