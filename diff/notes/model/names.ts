// The spellings of a model's id and of an operation.
import type { Target } from '../../../schema/changespec.ts';

const OPERATION = /^(?:([A-Z]{3,7}) )?(?:https?:\/\/[^/\s]+)?(\/[^\s?]*)(?:\?\S*)?$/;

/** Such as gpt-4o, o1-mini or vendor.model-v1:0. */
export function isModelId(text: string): boolean {
  return /^[a-z][\w.:/@]*-[\w.:/@-]+$/i.test(text);
}

export function operationOf(name: string): Pick<Target, 'method' | 'path'> | undefined {
  const [, method, path] = OPERATION.exec(name) ?? [];
  return path && path !== '/' ? { method, path: path.replace(/\/:(\w+)|\/<(\w+)>/g, '/{$1$2}') } : undefined;
}
