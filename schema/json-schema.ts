import { z } from 'zod';
import { changeSpecSchema } from './changespec.ts';

/** Open to further fields, which later releases may add. */
export function changeSpecJsonSchema(): object {
  return { title: 'ChangeSpec', ...z.toJSONSchema(changeSpecSchema, { io: 'input' }) };
}
