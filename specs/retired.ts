// What a notice retires, and how a ChangeSpec's target writes it. Readers and writers both go through this file.
import type { Target } from '../schema/changespec.ts';

export type Retired =
  /** An id that code sends as it is, such as `atlas-2-0301`. A last `*` stands for any ending. */
  | { what: 'value'; name: string }
  /** A model known only as people say it, such as "Atlas 2 Large". */
  | { what: 'model-name'; name: string }
  /** A whole API, such as "Assistants API". */
  | { what: 'api-name'; name: string }
  /**
   * As the provider writes it (`2023-01`, `v14.0` or `202409`), or a range as `nameOfVersionRange` gives it.
   * `api` is the API that has it, if the notice says.
   */
  | { what: 'api-version'; name: string; api?: string }
  /** Such as `files.upload`, or `channels.*` for a family. It applies to every client. */
  | { what: 'rpc-method'; name: string }
  /** One value of a request header, such as `Acme-Beta: threads=v1`. */
  | { what: 'header'; header: string; value: string }
  /** With no method, every method of the path. */
  | { what: 'operation'; method?: string; path: string }
  /** The path and every path below it. */
  | { what: 'group'; method?: string; path: string }
  /** A parameter that only some models refuse. */
  | { what: 'model-parameter'; name: string; models: string[]; modelRange?: Target['modelRange'] };

/** The `to` of the spec that holds all of a source's retirements at its first capture. */
export const RETIREMENT_LIST = 'retirements';

const NAMED_FORMS = ['model-name', 'api-name', 'rpc-method'] as const;

/** Undefined for any other target, such as a member of an SDK's type or prose that names nothing. */
export function retiredBy(target: Target): Retired | undefined {
  const { kind, form, name, method, path, owners, member, models, modelRange } = target;
  if (kind === 'operation' && path) return { what: form === 'group' ? 'group' : 'operation', method, path };
  if (!name) return undefined;
  if (models?.length) return { what: 'model-parameter', name, models, modelRange };
  if (kind === 'value') return owners?.length || member || path ? undefined : { what: 'value', name };
  const [, header, value] = (form === 'header' && /^([^:]+): (.+)$/.exec(name)) || [];
  if (header && value) return { what: 'header', header, value };
  if (form === 'api-version') return { what: form, name, api: target.api };
  const what = NAMED_FORMS.find((known) => known === form);
  return what && { what, name };
}

/** What release 0.1.0 cannot look for has the kind `other`, so that it does not mistake it for something else. */
export function targetOfRetired(retired: Retired): Target {
  switch (retired.what) {
    case 'value':
      return { kind: 'value', name: retired.name };
    case 'operation':
      return { kind: 'operation', method: retired.method, path: retired.path };
    case 'group':
      return { kind: 'operation', method: retired.method, path: retired.path, form: 'group' };
    case 'header':
      return { kind: 'other', name: `${retired.header}: ${retired.value}`, form: 'header' };
    case 'api-version':
      return { kind: 'other', name: retired.name, form: 'api-version', api: retired.api };
    case 'model-parameter':
      return { kind: 'other', name: retired.name, models: retired.models, modelRange: retired.modelRange };
    default:
      return { kind: 'other', name: retired.name, form: retired.what };
  }
}

/** As a person would write it. */
export function nameOfRetired(retired: Retired): string {
  if (retired.what === 'header') return `${retired.header}: ${retired.value}`;
  return 'path' in retired ? [retired.method, retired.path].filter(Boolean).join(' ') : retired.name;
}
