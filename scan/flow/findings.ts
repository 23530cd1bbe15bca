import type { Activation } from '../values/activation.ts';
import type { Observation } from '../values/finding.ts';
import type { Value } from '../values/values.ts';
import type { Frame } from './frame.ts';

/** Keeps what the contracts made of a read or a call, and gives the mark that follows an affected value to its sinks. */
export function report(frame: Frame, { findings, doubts }: Observation): Value {
  frame.activation.findings.push(...findings);
  frame.activation.doubts.push(...doubts);
  if (findings.length > 0) spreadSites(frame, frame.activation);
  return findings.map((finding) => ({ kind: 'affected', finding }));
}

/** Whoever calls a function with a site in reach is a possible entry point. */
export function spreadSites({ program }: Frame, from: Activation): void {
  for (let step: Activation | undefined = from; step?.definition; step = step.parent) {
    program.summaryOf(step.definition).reachesSite = true;
  }
}
