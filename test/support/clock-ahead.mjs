// Preloaded into a process, puts its clock forward, so that a test need not wait out a lease.
const ahead = Number(process.env.CLOCK_AHEAD_MS);
const realNow = Date.now;

Date.now = () => realNow() + ahead;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget),
});
