// Validators, a row each. The scan reads their schemas, and JSON Schema whichever package is given it.
import type { Library, Validator } from '../library.ts';
import { acceptingSchema } from './accepting-schema.ts';
import { hasDefaultValue, keywordText } from './declarations.ts';

const same = (value: unknown) => value;
const later = async (value: unknown) => value;
const accepted = () => true;

/** The checks of a package whose `safeParse` has the value in `member`. */
function parsing(member: string): Pick<Library, 'shim'> & { results: Validator['results'] } {
  const success = (value: unknown) => ({ success: true, [member]: value });
  return {
    results: { parse: '', parseAsync: '', safeParse: member, safeParseAsync: member },
    shim: () =>
      acceptingSchema({
        parse: same,
        parseAsync: later,
        safeParse: success,
        safeParseAsync: async (value) => success(value),
      }),
  };
}

const [zod, valibot] = [parsing('data'), parsing('output')];

/** What is assumed of a schema whose package has no row, or is out of sight. */
export const UNKNOWN_VALIDATOR: Validator = {
  results: { ...zod.results, validate: '', validateSync: '', validateAsync: '', model_validate: '', parse_obj: '' },
  optional: /optional|nullish|maybe|default/i,
  requiredKey: (name, declaration) => (hasDefaultValue(declaration) ? undefined : name),
};

export const VALIDATORS: Library[] = [
  {
    id: 'zod',
    ecosystem: 'npm',
    packages: /^zod(\/.*)?$/,
    validator: { results: zod.results, optional: /^(optional|nullish|catch|any|unknown|_?default|prefault)$/ },
    shim: zod.shim,
  },
  {
    id: 'valibot',
    ecosystem: 'npm',
    packages: /^(@valibot\/)?valibot$/,
    validator: { results: valibot.results, optional: /^(optional|exactOptional|nullish|fallback)(Async)?$/ },
    shim: valibot.shim,
  },
  {
    id: 'yup',
    ecosystem: 'npm',
    packages: /^yup$/,
    validator: {
      results: { validate: '', validateSync: '', cast: '' },
      optional: /^(optional|notRequired|default)$/,
      required: /^(required|defined)$/,
    },
    shim: () => acceptingSchema({ validate: later, validateSync: same, cast: same }),
  },
  {
    id: 'joi',
    ecosystem: 'npm',
    packages: /^(@hapi\/)?joi$/,
    validator: {
      results: { validate: 'value', validateAsync: '', attempt: '' },
      optional: /^optional$/,
      required: /^(required|exist)$/,
      allRequired: /presence\W+required/,
    },
    shim: () => acceptingSchema({ validate: (value) => ({ value }), validateAsync: later, attempt: same }),
  },
  {
    id: 'superstruct',
    ecosystem: 'npm',
    packages: /^superstruct$/,
    validator: { results: { create: '', mask: '' }, optional: /^(optional|exactOptional|defaulted|any|unknown)$/ },
    shim: () => acceptingSchema({ create: same, mask: same, is: accepted, validate: (value) => [undefined, value] }),
  },
  {
    id: 'typebox',
    ecosystem: 'npm',
    packages: /^(@sinclair\/)?typebox(\/.*)?$/,
    validator: { results: { Parse: '', Decode: '' }, optional: /^(Readonly)?Optional$/ },
    shim: () => acceptingSchema({ Parse: same, Decode: same, Check: accepted }),
  },
  {
    id: 'arktype',
    ecosystem: 'npm',
    packages: /^arktype$/,
    validator: { results: { assert: '' }, optional: /^(optional|default)$/, optionalText: /\?$|\s=\s/ },
    shim: () => acceptingSchema({ assert: same }),
  },
  { id: 'ajv', ecosystem: 'npm', packages: /^ajv(\/.*)?$/, validator: {}, shim: () => acceptingSchema({}) },
  {
    id: 'class-validator',
    ecosystem: 'npm',
    packages: /^class-(validator|transformer)$/,
    validator: {
      results: { plainToInstance: '', plainToClass: '' },
      requiredKey: (name, declaration) =>
        /@(?!IsOptional|IsEmpty)(Is|Min|Max|Length|Matches)/.test(declaration) &&
        !/@(IsOptional|ValidateIf)\(/.test(declaration)
          ? name
          : undefined,
    },
    shim: () => ({ plainToInstance: (_: unknown, value: unknown) => value, validate: async () => [] }),
  },
  { id: 'jsonschema', ecosystem: 'pypi', packages: /^(fast)?jsonschema$/, validator: {} },
  {
    id: 'marshmallow',
    ecosystem: 'pypi',
    packages: /^marshmallow$/,
    validator: {
      results: { load: '', loads: '' },
      requiredKey: (name, declaration) =>
        /\brequired\s*=\s*True/.test(declaration) ? (keywordText(declaration, 'data_key') ?? name) : undefined,
    },
  },
  {
    id: 'dataclasses',
    ecosystem: 'pypi',
    packages: /^(dataclasses|attrs?|dacite|cattrs?|msgspec)$/,
    validator: {
      results: { from_dict: '', structure: '', convert: '' },
      requiredKey: (name, declaration) =>
        hasDefaultValue(declaration) ? undefined : (keywordText(declaration, 'alias', 'name') ?? name),
    },
  },
];
