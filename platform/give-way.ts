import { setImmediate } from 'node:timers/promises';

/** Lets waiting requests be answered. One `setImmediate` from an I/O callback returns before sockets are read again. */
export async function giveWay(): Promise<void> {
  await setImmediate();
  await setImmediate();
}
