// An OpenAPI document, read from bytes and checked just enough to be compared. Flaws short of that are warnings.
import { plural } from '../../schema/words.ts';
import { type FileBytes, type ParsedFile, parseFile, unreadable } from './read/file.ts';
import { nameSchemas, type SchemaNames } from './read/names.ts';
import { at, childrenOf, type Node, textAt } from './read/node.ts';
import { type Follow, follower } from './read/references.ts';

export interface OpenApiDocument {
  root: Node;
  isSwagger: boolean;
  /** It has no way to say that a value can be null. */
  isSilentOnNull: boolean;
  title: string;
  version: string | undefined;
  follow: Follow;
  schemas: SchemaNames;
  /** Each continues the sentence "The document …". */
  warnings: string[];
}

/** Loads a captured document again. `parts` are its citations with the role `part`, under their names. */
export async function loadDocument(root: FileBytes, parts: FileBytes[] = []): Promise<OpenApiDocument> {
  const parsed = await Promise.all(parts.map((part) => parseFile(part, 'part')));
  return assembleDocument(await parseFile(root, 'document'), parsed);
}

export function assembleDocument(main: ParsedFile, parts: ParsedFile[]): OpenApiDocument {
  const { root } = main;
  const dialect = textAt(root, 'openapi') ?? textAt(root, 'swagger');
  if (dialect === undefined) throw unreadable(main.label, 'it has no `openapi` or `swagger` field');
  if (!/^[23](\.|$)/.test(dialect)) throw unreadable(main.label, `version ${dialect} is not Swagger 2 or OpenAPI 3`);

  const files = [main, ...parts.toSorted((a, b) => (a.label < b.label ? -1 : 1))];
  const follow = follower(new Map(files.map((file) => [file.root.file.name, file])));
  const targets: Node[] = [];
  const dangling: string[] = [];
  for (const file of files) {
    for (const reference of [...file.references].sort()) {
      const target = follow(file.root, reference);
      if (target) targets.push(target);
      else dangling.push(reference);
    }
  }
  const sign = signOfTruncation(root, dangling.length, targets.length);
  if (sign) throw unreadable(main.label, `it looks truncated or incomplete, since ${sign}`);

  const warnings = files.flatMap((file) => file.warnings);
  if (dangling.length > 0) {
    const count = plural(dangling.length, 'dangling $ref');
    warnings.push(`has ${count}, such as ${dangling[0]}; what lies behind them is not compared`);
  }
  const info = at(root, 'info');
  return {
    root,
    isSwagger: dialect.startsWith('2'),
    isSilentOnNull: main.isSilentOnNull,
    title: textAt(info, 'title')?.trim() || 'Untitled API',
    version: textAt(info, 'version')?.trim() || undefined,
    follow,
    schemas: nameSchemas(root, targets, follow),
    warnings,
  };
}

/** YAML that is cut short is often still valid, and would read as the removal of all that is missing. */
function signOfTruncation(root: Node, dangling: number, resolved: number): string | undefined {
  if (!['paths', 'webhooks', 'x-webhooks'].some((key) => at(root, key))) return 'it has no `paths` or `webhooks`';
  if (dangling >= 5 && dangling * 4 >= resolved) return `${dangling} of its ${dangling + resolved} $refs lead nowhere`;
  if (Object.keys(root.value).at(-1) !== 'paths') return undefined;
  const [last, ...others] = childrenOf(at(root, 'paths')).reverse();
  const isComplete = (item: Node) => childrenOf(item).some((operation) => at(operation, 'responses'));
  const endsEarly = last && !last.value.$ref && !isComplete(last) && others.length >= 5 && others.every(isComplete);
  return endsEarly ? `it ends before the responses of ${last.key}` : undefined;
}

/** What a path item, operation, parameter, body, response or header stands for. Undefined where a `$ref` dangles. */
export function resolve({ follow }: OpenApiDocument, start: Node | undefined): Node | undefined {
  let node = start;
  for (let hops = 0; node && hops < 32; hops++) {
    const reference = node.value.$ref;
    if (typeof reference !== 'string') return node;
    node = follow(node, reference);
  }
  return undefined;
}
