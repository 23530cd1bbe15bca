import type { Observation } from '../contract/finding.ts';
import type { Activation, Frame } from './frame.ts';
import type { Value } from './values.ts';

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
