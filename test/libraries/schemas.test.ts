// Schemas beyond the fixtures of each validator: unknown packages, composition, and those that must raise no doubt.
import { expect, test } from 'vitest';
import { hasDefaultValue } from '../../libraries/validators/declarations.ts';
import { withParcels } from './fixtures.ts';

const ZOD = "import { z } from 'zod';";
const PARCEL = "await (await fetch('https://api.parcels.test/v1/parcels/1')).json()";
const javascript = (head, check) =>
  `${head}\nexport async function sync(input) { const parcel = ${PARCEL}; ${check}; }`;
const python = (head, check) => `import requests\n${head}
def sync():
    parcel = requests.get("https://api.parcels.test/v1/parcels/1").json()
    ${check}`;

const REQUIRING = {
  'unknown.ts': javascript("import * as t from 'checker';", 't.object({ due_at: t.string() }).check(parcel)'),
  'extended.ts': javascript(ZOD, 'z.object({ due_at: z.string() }).extend({ id: z.string() }).parse(parcel)'),
  'spread-shape.ts': javascript(
    `${ZOD} const Base = z.object({ due_at: z.string() });`,
    'z.object({ ...Base.shape, id: z.string() }).parse(parcel)',
  ),
  'spread-value.ts': javascript(ZOD, 'z.object({ due_at: z.string() }).parse({ ...parcel, own: 1 })'),
  'inside-optional.ts': javascript(
    ZOD,
    'z.object({ parcel: z.object({ due_at: z.string() }).optional() }).parse({ parcel })',
  ),
  'union.ts': javascript(ZOD, 'z.union([z.object({ due_at: z.string() }), z.null()]).parse(parcel)'),
  'lazy.ts': javascript(ZOD, 'z.lazy(() => z.object({ due_at: z.string() })).parse(parcel)'),
  'yup-list.ts': javascript(
    "import * as yup from 'yup';",
    'yup.array().of(yup.object({ due_at: yup.string().required() })).validateSync([parcel])',
  ),
  'joi-presence.ts': javascript(
    "import Joi from 'joi';",
    "Joi.object({ due_at: Joi.string() }).validate(parcel, { presence: 'required' })",
  ),
  'typebox-in-ajv.ts': javascript(
    "import Ajv from 'ajv'; import { Type } from '@sinclair/typebox';",
    'new Ajv().validate(Type.Object({ due_at: Type.String() }), parcel)',
  ),
  'reference.ts': javascript(
    "import Ajv from 'ajv';",
    "new Ajv().validate({ $ref: '#/$defs/P', $defs: { P: { required: ['due_at'] } } }, parcel)",
  ),
  'helper-for-key.ts': javascript(
    `${ZOD} const time = () => z.string();`,
    'z.object({ due_at: time() }).parse(parcel)',
  ),
  'inherited.py': python(
    'from pydantic import BaseModel\nclass Base(BaseModel):\n    due_at: str\nclass Row(Base):\n    id: str',
    'Row.model_validate(parcel)',
  ),
  'as_json.py': python(
    'import json\nfrom pydantic import BaseModel\nclass Row(BaseModel):\n    due_at: str',
    'Row.model_validate_json(json.dumps(parcel))',
  ),
  'named_tuple.py': python('from typing import NamedTuple\nclass Row(NamedTuple):\n    due_at: str', 'Row(**parcel)'),
  'many.py': python(
    'from marshmallow import Schema, fields\nclass Row(Schema):\n    due = fields.Str(required=True, data_key="due_at")',
    'Row(many=True).load([parcel])',
  ),
};

const SOUND = {
  'own-value.ts': javascript(ZOD, 'z.object({ due_at: z.string() }).parse({ ...parcel, due_at: input })'),
  'other-input.ts': javascript(ZOD, 'z.object({ due_at: z.string() }).parse(input); return parcel.id'),
  'replaced.ts': javascript(
    ZOD,
    'z.object({ due_at: z.string() }).extend({ due_at: z.string().optional() }).parse(parcel)',
  ),
  'defaulted.ts': javascript(ZOD, "z.object({ due_at: z.string().default('') }).parse(parcel)"),
  'caught.ts': javascript(ZOD, "z.object({ due_at: z.string().catch('') }).parse(parcel)"),
  'unknown-optional.ts': javascript(
    "import * as t from 'checker';",
    't.object({ due_at: t.optional(t.string()) }).check(parcel)',
  ),
  'checkout.ts': javascript("import * as shop from 'shop';", 'shop.checkout({ due_at: shop.today() }, parcel)'),
  'callback.ts': `import * as jobs from 'jobs'; jobs.on('parcel.shipped', { due_at: jobs.today() }, () => {});`,
  'overridden.py': python(
    'from pydantic import BaseModel\nclass Base(BaseModel):\n    due_at: str\nclass Row(Base):\n    due_at: str = ""',
    'Row.model_validate(parcel)',
  ),
  'typed_dict.py': python('from typing import TypedDict\nclass Row(TypedDict):\n    due_at: str', 'Row(**parcel)'),
  'own_value.py': python(
    'from pydantic import BaseModel\nclass Row(BaseModel):\n    due_at: str',
    'Row(id=parcel["id"], due_at="soon")',
  ),
};

test('a schema is doubted if it requires the field of a changed object, and only then', async () => {
  const { json } = await (await withParcels({ ...REQUIRING, ...SOUND }))('scan');
  const doubted = json.gaps.filter(({ message }) => message.startsWith('A schema requires `due_at`'));
  expect(doubted.map(({ file }) => file).sort()).toEqual(Object.keys(REQUIRING).sort());
  expect(json.gaps.filter(({ file, specIds }) => file in SOUND && specIds.length > 0)).toEqual([]);
});

test.each([
  ['due_at: str', false],
  ['due_at: Optional[str]', false],
  ['due_at: str = ...', false],
  ['due_at: str = Field(..., description="default=1")', false],
  ['due_at: str = Field(default=...)', false],
  ['due_at: Annotated[str, Field(min_length=1)]', false],
  ['due_at: str = attrs.field(validator=check)', false],
  ['due_at: str | None = None', true],
  ['due_at: str = Field("")', true],
  ['due_at: Annotated[str, Field(min_length=1)] = "soon"', true],
  ['due_at: list[str] = field(default_factory=list)', true],
  ['due_at: ClassVar[str]', true],
])('`%s` may be left out: %s', (declaration, expected) => {
  expect(hasDefaultValue(declaration)).toBe(expected);
});
