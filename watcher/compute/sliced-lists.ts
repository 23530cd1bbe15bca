// Copying thousands of changes to or from a child process in one go would hold up requests.
// So a long list travels as slices, and requests are answered between them.
import { deserialize, serialize } from 'node:v8';
import { giveWay } from '../../platform/give-way.ts';
import { replacedWithin } from './replaced-within.ts';

const SLICE = 1000;

export async function withListsSliced<Message>(message: Message): Promise<Message> {
  const waiting = new Map<Uint8Array[], unknown[]>();
  const sliced = replacedWithin(message, (value) => {
    if (!Array.isArray(value) || value.length <= SLICE) return value;
    const listSlices: Uint8Array[] = [];
    waiting.set(listSlices, value);
    return { listSlices };
  });
  for (const [slices, list] of waiting) {
    for (let start = 0; start < list.length; start += SLICE) {
      slices.push(serialize(list.slice(start, start + SLICE)));
      await giveWay();
    }
  }
  return sliced as Message;
}

export async function withListsJoined<Message>(message: Message): Promise<Message> {
  const waiting = new Map<unknown[], Uint8Array[]>();
  const joined = replacedWithin(message, (value) => {
    const { listSlices } = Object(value);
    if (!(listSlices?.[0] instanceof Uint8Array)) return value;
    const list: unknown[] = [];
    waiting.set(list, listSlices);
    return list;
  });
  for (const [list, slices] of waiting) {
    for (const slice of slices) {
      await giveWay();
      list.push(...deserialize(slice));
    }
  }
  return joined as Message;
}
