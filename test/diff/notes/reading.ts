import { readNotes } from '../../../diff/notes/read.ts';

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
