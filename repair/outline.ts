// What the guards compare of a file before and after a patch.
import { type Node, parseSync } from 'oxc-parser';
import { languageOf } from '../checkout/files.ts';
import { descendantsOf, dialectOf, nameOf } from '../languages/javascript/run/syntax.ts';

export interface CodeOutline {
  syntaxErrors: number;
  /** Places that catch an error and do not throw one. */
  handlers: number;
  throws: number;
  /** The last name of each callee. */
  calls: string[];
  /** Strings without their quotes, and numbers. */
  literals: string[];
  /** The packages that it loads, without the paths inside them. */
  packages: string[];
}

function outlineScript(file: string, text: string): CodeOutline {
  const { program, errors } = parseSync(file, text, { lang: dialectOf(file) });
  const nodes = descendantsOf(program);
  const isThrow = ({ type }: Node) => type === 'ThrowStatement';
  const isHandler = (node: Node) =>
    node.type === 'CatchClause' ||
    (node.type === 'CallExpression' &&
      (/^(catch|allSettled)$/.test(nameOf(node.callee)) ||
        (nameOf(node.callee) === 'then' && node.arguments.length > 1)));
  return {
    syntaxErrors: errors.length,
    handlers: nodes.filter((node) => isHandler(node) && !descendantsOf(node).some(isThrow)).length,
    throws: nodes.filter(isThrow).length,
    calls: nodes.flatMap((node) => (node.type === 'CallExpression' ? nameOf(node.callee) : [])),
    literals: nodes.flatMap((node) => {
      if (node.type === 'TemplateElement') return node.value.raw;
      return node.type === 'Literal' ? String(node.value) : [];
    }),
    packages: nodes.flatMap((node) => {
      const isRequire = node.type === 'CallExpression' && nameOf(node.callee) === 'require';
      const specifier = isRequire ? node.arguments[0] : 'source' in node && node.source;
      if (!specifier) return [];
      const written =
        specifier.type === 'Literal' ? String(specifier.value) : text.slice(specifier.start, specifier.end);
      return /^(@[^/]+\/)?[^./][^/]*/.exec(written)?.[0] ?? [];
    }),
  };
}

async function outlinePython(text: string): Promise<CodeOutline> {
  const { pythonParser, withTree } = await import('../diff/sdk/python/parser.ts');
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

export async function outlineCode(file: string, text: string): Promise<CodeOutline> {
  return languageOf(file) === 'python' ? outlinePython(text) : outlineScript(file, text);
}
