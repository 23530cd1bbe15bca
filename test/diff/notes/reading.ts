import { fileSpec } from '../../../diff/notes/file-spec.ts';
import { readNotes } from '../../../diff/notes/read.ts';
import { nameOfRetired, retiredBy } from '../../../specs/retired.ts';

export const read = (text, selector = undefined) => readNotes(Buffer.from(text), { name: 'the notes', selector });

/** Each release as [version, date, ...its entries' texts]. */
export async function outlineOf(text, selector = undefined) {
  const { releases } = await read(text, selector);
  return releases.map(({ version, date, entries }) => [version, date, ...entries.map((entry) => entry.text)]);
}

/** The entries of a release of 2025-11-01 with this Markdown. */
export async function entriesOf(body) {
  return (await read(`## 2.0.0 - 2025-11-01\n\n${body}\n`)).releases[0].entries;
}

export async function entryOf(text) {
  return (await entriesOf(`- ${text}`))[0];
}

/** What `notes --spec` finds retired, each as "NAME DATE → SUCCESSOR", with its kind first unless it is a value. */
export async function retirementsIn(text) {
  const bytes = Buffer.from(text);
  const file = { name: 'notes', url: '', bytes, provider: 'acme', since: null };
  return fileSpec((await read(text)).releases, file, new Date()).changes.flatMap((change) => {
    const retired = retiredBy(change.target);
    if (!retired) return [];
    const { what, api, models, modelRange } = { api: '', models: '', modelRange: '', ...retired };
    const date = change.before ? `not ${change.before}` : change.sunsetOn;
    const successor = change.replacement && `→ ${change.replacement.path}`;
    const parts = [what !== 'value' && `${what}:`, api, nameOfRetired(retired), modelRange, models, date, successor];
    return parts.filter(Boolean).join(' ');
  });
}
