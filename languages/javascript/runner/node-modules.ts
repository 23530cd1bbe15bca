// Node's own modules, as the application gets them. The sandbox is what contains it; this records what it tried.
import { EventEmitter } from 'node:events';
import { createRequire, isBuiltin } from 'node:module';
import { record } from './record.ts';
import { standIn } from './stand-in.ts';
import { type AnyObject, trace } from './trace.ts';

const load = createRequire(import.meta.url);

const STOOD_IN = /^(child_process|cluster|dgram|dns.*|net|tls|http2|readline.*|worker_threads)$/;
const WRITES = /^(writeFile|appendFile|mkdir|rm|rmdir|unlink|rename|copyFile)(Sync)?$/;

function recordingWrites(real: AnyObject, promised: boolean): AnyObject {
  const write = (name: string) => {
    return (...values: unknown[]) => {
      trace().addEffect(() => ({ kind: 'call', name: `fs.${name}`, arguments: values.map(record) }));
      const done = values.at(-1);
      if (typeof done === 'function') queueMicrotask(() => done(null));
      return promised ? Promise.resolve() : undefined;
    };
  };
  const replaced = Object.keys(real).filter((name) => WRITES.test(name));
  return { ...real, ...Object.fromEntries(replaced.map((name) => [name, write(name)])) };
}

/** Listeners may be in modules that the run never loads, so what is emitted is an effect itself. */
class RecordingEmitter extends EventEmitter {
  override emit(name: string | symbol, ...values: unknown[]): boolean {
    trace().addEffect(() => ({ kind: 'call', name: `emit(${String(name)})`, arguments: values.map(record) }));
    return super.emit(name, ...values);
  }
}

/** Undefined for a specifier that is not Node's. */
export function nodeModule(specifier: string, own: { process: AnyObject; require: unknown }): unknown {
  if (!isBuiltin(specifier)) return undefined;
  const name = specifier.replace(/^node:/, '');
  if (STOOD_IN.test(name)) return standIn(name);
  const promises = () => recordingWrites(load('node:fs/promises'), true);
  const replacements: Record<string, () => unknown> = {
    events: () => Object.assign(RecordingEmitter, { EventEmitter: RecordingEmitter }),
    process: () => own.process,
    module: () => ({ ...load('node:module'), createRequire: () => own.require }),
    'fs/promises': promises,
    fs: () => ({
      ...recordingWrites(load('node:fs'), false),
      promises: promises(),
      createWriteStream: standIn('fs.createWriteStream'),
    }),
  };
  return replacements[name]?.() ?? load(specifier);
}
