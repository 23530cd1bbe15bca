// What the guards compare of a file before and after a patch.
import type { Node } from 'oxc-parser';
import type { CodeOutline } from '../../language.ts';
import { parseSafely } from '../read/parse.ts';
import { descendantsOf, dialectOf, nameOf } from '../run/syntax.ts';

export function outlineScript(file: string, text: string): CodeOutline {
  const { program, errors } = parseSafely(file, text, dialectOf(file), {});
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
