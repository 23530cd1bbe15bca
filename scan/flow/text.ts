import type { Node, NodeOf } from '../../languages/tree.ts';
import { type Atom, type Constant, joinAll, newStruct, only, textsOf, type Value } from '../values/values.ts';
import { settled } from './deferred.ts';
import { evaluate } from './evaluate.ts';
import { type Frame, locate } from './frame.ts';

const MAX_SPELLINGS = 8;
const MAX_LENGTH = 400;

/** One atom for each place and value, so that joining a value with itself adds nothing. */
export function constantOf(frame: Frame, node: Node, value: Constant['value']): Constant {
  const known = frame.program.constants.get(node) ?? [];
  const found = known.find((constant) => constant.value === value);
  if (found) return found;
  const constant: Constant = { kind: 'constant', value, at: locate(frame, node) };
  if (known.push(constant) === 1) frame.program.constants.set(node, known);
  return constant;
}

export function evaluateText(frame: Frame, node: NodeOf<'text'>): Value {
  const given = node.parts.map((part) => evaluate(frame, part));
  const isUrl = textsOf(given.find((part) => textsOf(part).some(Boolean))).some((text) =>
    frame.program.contracts.isNotable(text),
  );
  const parts = isUrl ? given.map((part) => settled(frame, part, () => true)) : given;
  const all = joinAll(parts);
  // Python also adds lists with `+`.
  const kept: Atom[] = all.filter(
    (atom) => atom.kind === 'affected' || atom.kind === 'list' || (atom.kind === 'struct' && atom.isForm),
  );
  // An object that is written into a text, as by `JSON.stringify`, goes wherever the text does.
  const written = only('trail', joinAll(parts.filter((_, index) => node.parts[index]?.kind === 'call')));
  const objects = written.filter((trail) => frame.program.contracts.isData(trail) && frame.program.matters([trail]));
  if (objects.length > 0) kept.push({ ...newStruct(), open: true, fields: new Map([['%any', { value: objects }]]) });
  return all.some(isText) ? [...concatenate(frame, node, parts), ...kept] : kept;
}

export function concatenate(frame: Frame, node: Node, parts: Value[]): Constant[] {
  let spellings = [''];
  for (const part of parts) {
    const constants = only('constant', part).filter(({ value }) => value !== null);
    // `base || ''` is more often the unknown than the empty text.
    const known = constants.filter(({ value }) => value !== '' || constants.length === part.length);
    const pieces = known.length > 0 ? [...new Set(known.map(({ value }) => String(value)))] : ['{}'];
    spellings = spellings.flatMap((start) => pieces.map((piece) => start + piece)).slice(0, MAX_SPELLINGS);
  }
  const texts = spellings.filter(({ length }) => length <= MAX_LENGTH).map((text) => constantOf(frame, node, text));
  for (const text of texts.filter(({ value }) => String(value).startsWith('{}/'))) {
    const head = parts.find((part) => part.length !== 1 || textsOf(part)[0] !== '') ?? [];
    text.settings = new Set([...(text.settings ?? []), ...settingsOf(head)]);
  }
  return texts;
}

/** The environment variables that a value is read from. '' stands for any other source. */
export function settingsOf(value: Value): string[] {
  const names = value.flatMap((atom) => {
    if (atom.kind === 'constant') return [...(atom.settings ?? [''])];
    return atom.kind === 'trail' && /^env(iron)?$/.test(atom.parent?.name ?? '') ? (atom.name ?? '') : '';
  });
  return names.length > 0 ? names : [''];
}

function isText(atom: Value[number]): boolean {
  return atom.kind === 'constant' && typeof atom.value === 'string';
}
