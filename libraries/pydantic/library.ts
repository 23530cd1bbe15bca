import type { Library } from '../library.ts';
import { hasDefaultValue, keywordText } from '../validators/declarations.ts';

const CHECKS = ['model_validate', 'model_validate_json', 'parse_obj', 'parse_raw', 'from_orm', 'validate_python'];

export const pydantic: Library = {
  id: 'pydantic',
  ecosystem: 'pypi',
  packages: /^(pydantic|sqlmodel)$/,
  validator: {
    results: Object.fromEntries(CHECKS.map((name) => [name, ''])),
    requiredKey: (name, declaration) =>
      hasDefaultValue(declaration) ? undefined : (keywordText(declaration, 'validation_alias', 'alias') ?? name),
  },
  hasPythonShim: true,
};
