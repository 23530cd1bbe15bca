// What the guards compare of a file before and after a patch.
import { pythonParser, withTree } from '../../../diff/sdk/python/parser.ts';
import type { CodeOutline } from '../../language.ts';

export async function outlinePython(text: string): Promise<CodeOutline> {
  return withTree(await pythonParser(), text, (root) => {
    const calls = root
      .descendantsOfType('call')
      .map((call) => /\w*$/.exec(call.childForFieldName('function')?.text ?? '')?.[0] ?? '');
    const silent = root
      .descendantsOfType('except_clause')
      .filter((clause) => clause.descendantsOfType('raise_statement').length === 0);
    const numbers = root
      .descendantsOfType(['integer', 'float'])
      .map((number) => String(Number(number.text.replaceAll('_', ''))));
    const modules = root
      .descendantsOfType(['import_statement', 'import_from_statement'])
      .flatMap((node) => node.childForFieldName('module_name') ?? node.childrenForFieldName('name'));
    return {
      packages: modules.flatMap((module) => /^\w+/.exec(module.text)?.[0] ?? []),
      syntaxErrors: Number(root.hasError),
      handlers: silent.length + calls.filter((name) => name === 'suppress').length,
      throws: root.descendantsOfType('raise_statement').length,
      calls,
      literals: [...numbers, ...root.descendantsOfType('string_content').map((content) => content.text)],
    };
  });
}
