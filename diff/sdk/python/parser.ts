import { Language, type Node, Parser } from 'web-tree-sitter';
import { packagePath } from '../../../platform/package-path.ts';

let shared: Promise<Parser> | undefined;

/** The process's one Python parser. Its trees live in WebAssembly memory: `delete` each one after use. */
export function pythonParser(): Promise<Parser> {
  shared ??= createParser();
  return shared;
}

async function createParser(): Promise<Parser> {
  await Parser.init();
  return new Parser().setLanguage(await Language.load(packagePath('dist', 'tree-sitter-python.wasm')));
}

/** Gives `read` the root of the text's tree, and frees the tree. No node may outlive the call. */
export function withTree<Result>(parser: Parser, text: string, read: (root: Node) => Result): Result {
  const tree = parser.parse(text);
  if (!tree) throw new Error('The Python parser has no grammar.');
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
