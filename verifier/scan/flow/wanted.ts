import type { SourceModule } from './frame.ts';
import type { Program } from './program.ts';
import { type Atom, contentOf, layersOf, type Value } from './values.ts';

/** Stands for a module that is wanted under whatever name it is imported. */
export const ANY_NAME = '';
const MAX_NESTING = 3;

/**
 * The names that an importer must mention to get at something of a module that matters: a provider's value or type,
 * a function that gives one or calls the provider, or a function on the way to a site.
 */
export function wantedExports(program: Program, module: SourceModule): Set<string> {
  const names = new Set<string>();
  const seen = new Set<Atom>();
  const visit = (value: Value, name: string, depth: number): void => {
    for (const atom of value) {
      if (atom.kind !== 'struct') {
        if (isWanted(program, atom)) names.add(name);
      } else if (depth <= MAX_NESTING && !seen.has(atom)) {
        seen.add(atom);
        for (const { fields, spreads } of layersOf(atom)) {
          visit(
            spreads.filter(({ kind }) => kind === 'trail'),
            name,
            depth + 1,
          );
          for (const [key, cell] of fields) {
            // A module that this one merely imports has importers of its own.
            const inner = contentOf(cell).filter(
              (part) => !(part.kind === 'struct' && part.isModule && module.language === 'python'),
            );
            if (!key.startsWith('%')) visit(inner, /^(default|constructor)$/.test(key) ? name : key, depth + 1);
          }
        }
      }
    }
  };
  visit(contentOf(module.object.fields.get('exports')), ANY_NAME, 0);
  return names;
}

function isWanted(program: Program, atom: Atom): boolean {
  if (atom.kind === 'constant' && typeof atom.value === 'string' && program.contracts.isEventType(atom.value))
    return true;
  if (atom.kind !== 'closure') return program.matters([atom], false);
  const { reachesSite, callsProvider, returnsProviders } = program.summaryOf(atom.definition);
  return Boolean(reachesSite || callsProvider || returnsProviders);
}
