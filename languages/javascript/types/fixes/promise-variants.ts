// A package that had a variant for promises beside the one for callbacks, and now gives promises everywhere.
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isCallee, specifierOf } from '../application/syntax.ts';
import { failedLoad } from '../rules/loading.ts';
import { isPromiseType, memberOfType } from '../rules/type-facts.ts';
import { subpathIn } from './entry-points.ts';
import { type Fixer, typeBeforeOf } from './fixer.ts';

const VARIANT = /^(?:promises?|async)$/i;

/** `acme/promises` becomes `acme`. */
export const promiseModule: Fixer = (loader, { next }) => {
  const specifier = specifierOf(loader);
  const subpath = specifier && subpathIn(specifier, next);
  if (!specifier || !subpath || !VARIANT.test(subpath.slice(1)) || failedLoad(loader, next).length === 0) return [];
  const end = specifier.end - 1;
  const title = `Import from ${specifier.text.slice(0, -subpath.length)}`;
  return [{ at: specifier.getStart(), title, edits: [{ start: end - subpath.length, end, text: '' }] }];
};

/** `Client.Promise` becomes `Client`, and `send().promise()` becomes `send()`. */
export const promiseMember: Fixer = (read, context) => {
  if (!ts.isPropertyAccessExpression(read) || !VARIANT.test(read.name.text)) return [];
  const { checker, values } = context.next;
  const { type: holder } = values.receiverOf(read);
  if (!holder || memberOfType(checker, holder, read.name.text) !== 'missing') return [];
  const { parent } = read;
  const isBareCall = isCallee(read) && ts.isCallExpression(parent) && parent.arguments.length === 0;
  const isClass = (type = holder) => type.getConstructSignatures().length > 0;
  const before = typeBeforeOf(read, context);
  const isVariant = isPromiseType(holder) ? isBareCall : before && isClass(before) && isClass();
  const edit = { start: read.expression.end, end: isPromiseType(holder) ? parent.end : read.end, text: '' };
  return isVariant ? [{ at: read.name.getStart(), title: `Leave out ${read.name.text}`, edits: [edit] }] : [];
};
