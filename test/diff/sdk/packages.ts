import { compareNpmPackages, readNpmSurface } from '../../../diff/sdk/npm.ts';
import { sha256 } from '../../../platform/hash.ts';
import { tarball } from '../../support/registry.ts';

/** A release of the package `acme`. `files` may be the text of its index.d.ts alone. */
export function release(files, { version = '1.0.0', ...manifest } = {}) {
  const content = typeof files === 'string' ? { 'index.d.ts': files } : files;
  const bytes = tarball({ 'package.json': JSON.stringify({ name: 'acme', version, ...manifest }), ...content });
  return { name: 'acme', version, sha256: sha256(bytes), bytes };
}

export const surfaceOf = (files, manifest = {}) => readNpmSurface(release(files, manifest));

export function compared(old, next, oldManifest = {}, nextManifest = oldManifest) {
  return compareNpmPackages(release(old, oldManifest), release(next, { version: '2.0.0', ...nextManifest }));
}

/** Each change that is more than `info`, as "severity rule name". */
export async function alarms(...sides) {
  const { changes } = await compared(...sides);
  return changes
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, rule, target }) => `${severity} ${rule} ${target.name ?? target.module}`);
}

/** A client with one call, which sends `OrderParams` and receives `Order`. */
export function client({ sent = 'id: string', received = 'id: string', more = '' }) {
  return `export interface OrderParams { ${sent} }
export interface Order { ${received} }
export declare class Acme { create(params: OrderParams): Promise<Order> }
${more}`;
}
