// Turns one provider's part of a public set of retirements into changes.
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import type { FoundChange } from '../../specs/draft.ts';
import { type Retired, targetOfRetired } from '../../specs/retired.ts';
import { decodeText } from '../../text/decode.ts';
import { folded } from '../../text/names.ts';
import { operationOf } from '../notes/model/names.ts';
import { isVersionName } from '../notes/retirements/things.ts';
import { DATA_FORMATS, ownerOfData, type RetirementRecord } from './formats.ts';

export interface RetirementData {
  credit: string;
  changes: FoundChange[];
}

/** `provider` is the name that the set uses. Without it, `providerId` is tried where the set has several. */
export function readRetirementData(
  bytes: Uint8Array,
  { name, provider, providerId }: { name: string; provider?: string; providerId: string },
): RetirementData {
  if (bytes.length === 0) throw new HeadwaterError('unavailable', `${name} is empty.`);
  const json = parse(bytes);
  for (const { credit, read } of DATA_FORMATS) {
    const byProvider = read(json);
    if (!byProvider) continue;
    const names = [...byProvider.keys()];
    const wanted = provider ? [provider] : [providerId, ownerOfData(json) ?? '', names.length === 1 ? `${names}` : ''];
    const chosen = wanted.map((one) => names.find((other) => folded(other) === folded(one))).find(Boolean);
    if (!chosen) {
      const advice = `Set the option provider to one of: ${names.slice(0, 30).join(', ')}.`;
      throw new HeadwaterError('input', `${name} has nothing for ${provider ?? providerId}. ${advice}`);
    }
    const hash = sha256(bytes);
    const records = new Map(byProvider.get(chosen)?.map((record) => [`${record.name} ${record.shutdown}`, record]));
    return { credit, changes: [...records.values()].map((record) => changeOf(record, hash)) };
  }
  const known = DATA_FORMATS.map(({ credit }) => credit).join(', ');
  throw new HeadwaterError('unavailable', `${name} is not retirement data in the JSON format of any of: ${known}.`);
}

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    return undefined;
  }
}

function retiredOf(name: string): Retired {
  const { method, path } = operationOf(name) ?? {};
  if (path) return { what: 'operation', method, path };
  if (isVersionName(name)) return { what: 'api-version', name };
  const [, header, value] = /^([\w-]+): (\S+)$/.exec(name) ?? [];
  if (header && value) return { what: 'header', header, value };
  return { what: / API$/.test(name) ? 'api-name' : name.includes(' ') ? 'model-name' : 'value', name };
}

function changeOf({ name, shutdown, deprecated, replacement, pointer }: RetirementRecord, hash: string): FoundChange {
  return {
    rule: 'data-shutdown',
    severity: 'breaking',
    action: 'deprecated',
    target: targetOfRetired(retiredOf(name)),
    summary: `${name} stops working on ${shutdown}.${replacement ? ` Use ${replacement}.` : ''}`,
    layer: 'wire',
    replacement: replacement ? { path: replacement, cardinality: 'one' } : undefined,
    effectiveOn: deprecated,
    sunsetOn: shutdown,
    evidence: [{ sha256: hash, pointer }],
  };
}
