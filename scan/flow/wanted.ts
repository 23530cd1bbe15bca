import { ANY_NAME, isIndexFile } from '../modules/repository.ts';
import type { SourceModule } from '../values/activation.ts';
import { type Atom, contentOf, layersOf, only, type Value } from '../values/values.ts';
import type { Program } from './program.ts';

const MAX_NESTING = 3;

/**
 * The names that an importer must mention to get at something of a module that matters: a provider's value or type,
 * a function that gives one or calls the provider, or a function on the way to a site.
 */
export function wantedExports(program: Program, module: SourceModule): Set<string> {
  const names = new Set<string>();
  const seen = new Set<Atom>();
  const isPackage = isIndexFile(module.file);
  const visit = (value: Value, name: string, depth: number): void => {
    for (const atom of value) {
      if (isWanted(program, atom)) names.add(name);
      if (atom.kind === 'closure' && atom.definition.prototype) visit([atom.definition.prototype], name, depth);
      if (atom.kind !== 'struct' || depth > MAX_NESTING || seen.has(atom)) continue;
      seen.add(atom);
      for (const { fields, spreads } of layersOf(atom)) {
        visit(only('trail', spreads), name, depth + 1);
        for (const [key, cell] of fields) {
          // What a module imports, or a service is given, has importers of its own. A configured SDK is handed on.
          const isBorrowed = (cell.isImported && !isPackage) || atom.self;
          const inner = contentOf(cell).filter(
            ({ kind }) => !isBorrowed || kind === 'trail' || (kind !== 'struct' && atom.self),
          );
          if (!key.startsWith('%')) visit(inner, /^(default|constructor)$/.test(key) ? name : key, depth + 1);
        }
      }
    }
  };
  visit(contentOf(module.object.fields.get('exports')), ANY_NAME, 0);
  return names;
}

function isWanted(program: Program, atom: Atom): boolean {
  const { contracts } = program;
  switch (atom.kind) {
    case 'closure': {
      const { reachesSite, callsProvider, returnsProviders } = program.summaryOf(atom.definition);
      return Boolean(reachesSite || callsProvider || returnsProviders);
    }
    case 'trail':
      // Data that a model was once filled with is no reason to read every user of the model.
      return contracts.isWeighty(atom) && (contracts.isSdk(atom) || atom.step.kind === 'call');
    case 'list':
      return atom.items.some((item) => item.some((part) => part.kind !== 'list' && isWanted(program, part)));
    case 'constant':
      return typeof atom.value === 'string' && (contracts.isEventType(atom.value) || contracts.isNotable(atom.value));
    default:
      return false;
  }
}
