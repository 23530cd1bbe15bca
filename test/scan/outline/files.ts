import { Outlines } from '../../../scan/outline/outlines.ts';

/** Of files held in memory. */
export function outlinesOf(files) {
  const paths = Object.keys(files).sort();
  return Outlines.open({ paths, read: (file) => files[file] }, paths);
}
