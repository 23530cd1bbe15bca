// Whether a field may be left out, by the rules of each flavour of class.
import type { TypeRef } from '../../../schema/type-graph.ts';
import { type Annotations, optionsOf } from './annotations.ts';
import type { DeclaredVariable } from './declarations.ts';
import { type Expression, expressionHead, expressionItems, pairsOf } from './expression.ts';
import type { Class, Lineage } from './lineage.ts';

interface Field {
  declaration: DeclaredVariable;
  owner: Class;
  type: TypeRef;
}

export function isOptional(
  annotations: Annotations,
  { declaration, owner, type }: Field,
  flavour: Lineage['flavour'],
): boolean {
  const { annotation, value, instance } = declaration;
  if (!annotation || instance || /^(?:ClassVar|Final)$/.test(annotations.formOf(annotation, owner) ?? '')) return false;
  if (flavour === 'dictionary') return !isRequiredKey(annotations, annotation, owner);
  // Pydantic 1 gives an Optional field the default None; SDKs wrote that out when they moved to pydantic 2.
  return defaultOf(value) !== undefined || (flavour === 'model' && optionsOf(type).includes('null'));
}

function isRequiredKey(annotations: Annotations, annotation: Expression, owner: Class): boolean {
  const form = annotations.formOf(annotation, owner);
  const [inner] = expressionItems(annotations.unquoted(annotation));
  if (inner && (form === 'Annotated' || form === 'ReadOnly')) return isRequiredKey(annotations, inner, owner);
  if (form === 'Required' || form === 'NotRequired') return form === 'Required';
  return expressionHead(pairsOf({ kind: 'list', items: owner.declaration.bases }).get('total')) !== 'False';
}

/** `Field(alias="x")` and `field(repr=False)` describe a field without giving it a default. */
export function defaultOf(value: Expression | undefined): Expression | undefined {
  if (value?.kind !== 'call' || !/field(?:info)?$/i.test(value.name)) return value;
  return value.items.find((item) =>
    item.kind === 'pair' ? item.key.startsWith('default') : expressionHead(item) !== '...',
  );
}
