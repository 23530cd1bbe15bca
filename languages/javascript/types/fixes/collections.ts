// A plain object that became a `Map` or a `Set`, where the code reads its keys.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type Edit, insertion, replacing } from '../../../rewriting/edits.ts';
import { lastNameOf } from '../application/syntax.ts';
import { notKeyed } from '../rules/results.ts';
import { armsOf, kindOfType } from '../rules/type-facts.ts';
import { type Fixer, spanOfNode, typeBeforeOf } from './fixer.ts';

type Node = TypeScript.Node;

function byMethod(access: TypeScript.ElementAccessExpression): Edit[] | undefined {
  const { parent, expression, argumentExpression: key, questionDotToken } = access;
  const operator = ts.isBinaryExpression(parent) && parent.left === access ? parent.operatorToken.kind : undefined;
  const isAssigned = operator && operator >= ts.SyntaxKind.FirstAssignment && operator <= ts.SyntaxKind.LastAssignment;
  const isCounted = ts.isPostfixUnaryExpression(parent) || /^(?:\+\+|--)/.test(parent.getText());
  // A change to the package's own collection may no longer have its effect.
  if (isAssigned || isCounted || ts.isDeleteExpression(parent)) return undefined;
  return [
    { start: expression.end, end: key.getStart(), text: questionDotToken ? '?.get(' : '.get(' },
    { start: key.end, end: access.end, text: ')' },
  ];
}

function collectionEdits(node: Node, collection: Node, isMap: boolean): Edit[] | undefined {
  if (ts.isElementAccessExpression(node)) return isMap ? byMethod(node) : undefined;
  if (!ts.isLeftHandSideExpression(collection)) return undefined;
  if (ts.isForInStatement(node)) {
    const keyword = { start: node.initializer.end, end: collection.getStart(), text: ' of ' };
    return [keyword, insertion(collection.end, isMap ? '.keys()' : '')];
  }
  const method = ts.isCallExpression(node) ? lastNameOf(node.expression) : undefined;
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name.text === 'length')
    return [replacing(spanOfNode(parent), `${collection.getText()}.size`)];
  if (!isMap && method !== 'keys') return undefined;
  return [replacing(spanOfNode(node), `Array.from(${collection.getText()}${isMap ? `.${method}()` : ''})`)];
}

export const keyedAsCollection: Fixer = (node, context) => {
  const { next, old } = context;
  const collection = notKeyed(node, next)[0]?.at;
  const type = next.values.of(collection).type?.getNonNullableType();
  const kind = /(?:Map|Set)$/.exec(type?.getSymbol()?.name ?? '')?.[0];
  if (!collection || !type || !kind) return [];
  // The positions of a list are not the keys of a collection, and the keys of an object were strings.
  const before = typeBeforeOf(collection, context);
  const [key] = next.checker.getTypeArguments(type as TypeScript.TypeReference);
  const wasList = before && armsOf(before).some((arm) => kindOfType(old.checker, arm) === 'list');
  if (wasList || !key || armsOf(key).some((arm) => kindOfType(next.checker, arm) !== 'string')) return [];
  const edits = collectionEdits(node, collection, kind === 'Map');
  const title = `Read ${lastNameOf(collection) ?? 'the result'} as a ${kind}`;
  return edits ? [{ at: node.getStart(), title, edits }] : [];
};
