// The types in JSDoc comments, put where TypeScript would have its annotations.
import type * as js from 'oxc-parser';
import { Visitor } from 'oxc-parser';
import { parseSafely } from './parse.ts';

/** Only a type with a capital can be a provider's, and only these characters are sure to read as TypeScript. */
const TAG =
  /@(param|type|typedef|returns?) +\{(?=[^}]*[A-Z])(?![^}]*function)([\w.<>[\]|'"()/@, -]+)\}(?: +\[?([\w$]+)(?![\w$.]))?/g;
const DECLARATION = 'let _:';

interface Tag {
  kind: string;
  name?: string;
  annotation: js.TSTypeAnnotation;
  /** Where the code after the comment begins. */
  subject: number;
}

export function applyJsDoc(program: js.Program, comments: js.Comment[], text: string): void {
  const tags = tagsIn(comments, text);
  if (tags.length === 0) return;
  // Between a comment and what it describes stands at most the head of a declaration.
  const about = ({ start }: js.Span) =>
    tags.filter(
      ({ subject }) => subject <= start && start - subject < 200 && /^[\w\s$.=:*]*$/.test(text.slice(subject, start)),
    );
  const annotate = (node: js.Function | js.ArrowFunctionExpression) => {
    for (const { kind, name, annotation } of about(node)) {
      if (kind.startsWith('return')) Object.assign(node, { returnType: annotation });
      const patterns = node.params.map((given) => (given.type === 'AssignmentPattern' ? given.left : given));
      const parameter = patterns.find((pattern) => pattern.type === 'Identifier' && pattern.name === name);
      if (kind === 'param' && parameter) Object.assign(parameter, { typeAnnotation: annotation });
    }
  };
  new Visitor({
    FunctionDeclaration: annotate,
    FunctionExpression: annotate,
    ArrowFunctionExpression: annotate,
    VariableDeclarator(node) {
      const isCast = ({ subject }: Tag) => node.init?.start === subject + 1 && text[subject] === '(';
      const tag = [...about(node), ...tags.filter(isCast)].find(({ kind }) => kind === 'type');
      if (tag) Object.assign(node.id, { typeAnnotation: tag.annotation });
    },
  }).visit(program);
  for (const { kind, name, annotation } of tags) {
    if (kind !== 'typedef' || name === undefined) continue;
    const { start, end, typeAnnotation } = annotation;
    const id = { type: 'Identifier' as const, name, start, end };
    program.body.push({
      type: 'TSTypeAliasDeclaration',
      id,
      typeAnnotation,
      typeParameters: null,
      declare: false,
      start,
      end,
    });
  }
}

/** All types are parsed at once, as declarations in a text that has each at its offset in the file. */
function tagsIn(comments: js.Comment[], text: string): Tag[] {
  const found: Omit<Tag, 'annotation'>[] = [];
  let declarations = '';
  for (const { start, end } of comments) {
    for (const { 0: whole, 1: kind = '', 2: type = '', 3: name, index } of text.slice(start, end).matchAll(TAG)) {
      const offset = start + index + whole.indexOf('{') + 1 - DECLARATION.length;
      declarations = `${declarations.padEnd(offset)}${DECLARATION}${type.replaceAll('.<', ' <')};`;
      found.push({ kind, name, subject: end + Math.max(0, text.slice(end, end + 200).search(/\S/)) });
    }
  }
  const statements = found.length > 0 ? parseSafely('types.ts', declarations, 'ts', {}).program.body : [];
  return found.flatMap((tag, index) => {
    const statement = statements[index];
    const annotation = statement?.type === 'VariableDeclaration' && statement.declarations[0]?.id.typeAnnotation;
    return annotation ? { ...tag, annotation } : [];
  });
}
