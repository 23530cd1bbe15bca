// An OpenAPI document, read from bytes and checked just enough to be compared. Flaws short of that are warnings.
import { plural } from '../../../text/words.ts';
import { type FileBytes, type ParsedFile, parseFile, unreadable } from './file.ts';
import { type LostTail, lostTail } from './lost-tail.ts';
import { nameSchemas, type SchemaNames } from './names.ts';
import { childAt, childText, type DocumentNode } from './node.ts';
import { type Follow, follower } from './references.ts';
import { type Ending, signOfLostEnd, signOfTruncation } from './truncation.ts';

export interface OpenApiDocument extends Ending {
  /** What messages call it. */
  label: string;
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
  const dialect = childText(root, 'openapi') ?? childText(root, 'swagger');
  if (dialect === undefined) throw unreadable(main.label, 'it has no `openapi` or `swagger` field');
  if (!/^[23](\.|$)/.test(dialect)) throw unreadable(main.label, `version ${dialect} is not Swagger 2 or OpenAPI 3`);

  // A part that refers back to the root document brings it in a second time, under its file name.
  const isRoot = (part: ParsedFile) => part.root.file.sha256 === root.file.sha256;
  const files = [main, ...parts.filter((part) => !isRoot(part)).sort((a, b) => (a.label < b.label ? -1 : 1))];
  const follow = follower(new Map([main, ...parts].map((file) => [file.root.file.name, isRoot(file) ? main : file])));
  const targets: DocumentNode[] = [];
  const dangling: string[] = [];
  for (const file of files) {
    for (const reference of [...file.references].sort()) {
      const target = follow(file.root, reference);
      if (target) targets.push(target);
      else dangling.push(reference);
    }
  }
  const ending = { root, isYaml: main.isYaml, endsMidLine: main.endsMidLine, dangling: dangling.length };
  refuseTruncated(main.label, signOfTruncation(ending, targets.length));

  const warnings = files.flatMap((file) => file.warnings);
  if (dangling.length > 0) {
    const count = plural(dangling.length, 'dangling $ref');
    warnings.push(`has ${count}, such as ${dangling[0]}; what lies behind them is not compared`);
  }
  const info = childAt(root, 'info');
  return {
    ...ending,
    label: main.label,
    isSwagger: dialect.startsWith('2'),
    isSilentOnNull: main.isSilentOnNull,
    title: childText(info, 'title')?.trim() || 'Untitled API',
    version: childText(info, 'version')?.trim() || undefined,
    follow,
    schemas: nameSchemas(root, targets, follow),
    warnings,
  };
}

/** Throws if a document looks like the one before it, cut short. Gives a lost end that may as well be an edit. */
export function checkComplete(old: OpenApiDocument, next: OpenApiDocument): LostTail | undefined {
  const tail = next.isYaml ? lostTail(old.root.value, next.root.value) : undefined;
  refuseTruncated(next.label, signOfLostEnd(old, next, tail));
  return tail;
}

function refuseTruncated(label: string, sign: string | undefined): void {
  if (sign) throw unreadable(label, `it looks truncated or incomplete, since ${sign}`);
}

/** What a path item, operation, parameter, body, response or header stands for. Undefined where a `$ref` dangles. */
export function resolve({ follow }: OpenApiDocument, start: DocumentNode | undefined): DocumentNode | undefined {
  let node = start;
  for (let hops = 0; node && hops < 32; hops++) {
    const reference = node.value.$ref;
    if (typeof reference !== 'string') return node;
    node = follow(node, reference);
  }
  return undefined;
}
