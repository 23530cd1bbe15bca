import { setFlagsFromString } from 'node:v8';

/** For a process that computes for seconds and then ends. */
export function tuneForShortRun(): void {
  // V8's costliest optimisation does not repay the time spent compiling it.
  setFlagsFromString('--no-turbo-inlining');
  // Nearly all that a parser makes stays alive, so a small young generation is only copied again and again.
  setFlagsFromString('--semi-space-growth-factor=16');
}
