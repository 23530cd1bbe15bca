zod:
  - failing: "z.string().nullable()"
    passing: "z.string().optional()"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import { z } from 'zod';
        const Parcel = z.object({ id: z.string(), due_at: $CASE });
        export async function sync(id) {
          const parcel = Parcel.parse($FETCHED);
          await db.save({ at: $READ });
        }
  - failing: "omit({ id: true })"
    passing: "pick({ id: true })"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import { z } from 'zod';
        const Parcel = z.object({ id: z.string(), due_at: z.string() }).$CASE;
        export async function sync(id) {
          const parcel = Parcel.safeParse($FETCHED).data;
          await db.save({ at: $READ });
        }
  - failing: ".partial().required()"
    passing: ".partial()"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import { z } from 'zod';
        const Parcel = z.object({ due_at: z.string() })$CASE.array().optional();
        export async function sync(id) {
          const parcel = Parcel.parse([$FETCHED])[0];
          await db.save({ seen: Boolean(parcel) });
        }
  - failing: "z.string()"
    passing: "z.string().nullish()"
    files:
      app/hook/route.ts: |
        import { z } from 'zod';
        import { db } from 'some-orm';
        const Shipped = z.object({ type: z.string(), data: z.object({ id: z.string(), due_at: $CASE }) });
        export async function POST(request) {
          const event = Shipped.parse(await request.json());
          if (event.type === 'parcel.shipped') await db.save({ id: event.data.id });
        }
  - failing: "z.string()"
    passing: "z.string().optional()"
    files:
      index.ts: |
        import { zValidator } from '@hono/zod-validator';
        import { Hono } from 'hono';
        import { z } from 'zod';
        const Shipped = z.object({ type: z.literal('parcel.shipped'), data: z.object({ due_at: $CASE }) });
        new Hono().post('/hook', zValidator('json', Shipped), (c) => c.text('ok'));

valibot:
  - failing: "v.pipe(v.string(), v.trim())"
    passing: "v.pipe(v.optional(v.string()))"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import * as v from 'valibot';
        const Parcel = v.object({ due_at: $CASE });
        export async function sync(id) {
          const parcel = v.safeParse(Parcel, $FETCHED).output;
          await db.save({ at: $READ });
        }
  - failing: id
    passing: "due_at"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import * as v from 'valibot';
        import { Parcel } from './schema';
        export async function sync(id) {
          const parcel = v.parse(Parcel, $FETCHED);
          await db.save({ at: $READ });
        }
      schema.ts: |
        import * as v from 'valibot';
        const Whole = v.object({ id: v.string(), due_at: v.string() });
        export const Parcel = v.omit(Whole, ['$CASE']);

yup:
  - failing: "string().required()"
    passing: "string()"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import { object, string } from 'yup';
        const Parcel = object().shape({ due_at: $CASE }).required();
        export async function sync(id) {
          const parcel = await Parcel.validate($FETCHED);
          await db.save({ at: $READ });
        }

joi:
  - failing: "Joi.string().required()"
    passing: "Joi.string()"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import Joi from 'joi';
        const Parcel = Joi.object({ due_at: $CASE }).unknown();
        export async function sync(id) {
          const parcel = Parcel.validate($FETCHED).value;
          await db.save({ at: $READ });
        }

superstruct:
  - failing: "string()"
    passing: "optional(string())"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import { mask, optional, string, type } from 'superstruct';
        const Parcel = type({ due_at: $CASE });
        export async function sync(id) {
          const parcel = mask($FETCHED, Parcel);
          await db.save({ at: $READ });
        }

typebox:
  - failing: "Type.String()"
    passing: "Type.Optional(Type.String())"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import { Type } from '@sinclair/typebox';
        import { Value } from '@sinclair/typebox/value';
        const Parcel = Type.Object({ due_at: $CASE });
        export async function sync(id) {
          const parcel = $FETCHED;
          if (Value.Check(Parcel, parcel)) await db.save({ at: $READ });
        }

arktype:
  - failing: "due_at"
    passing: "due_at?"
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import { type } from 'arktype';
        const Parcel = type({ '$CASE': 'string' });
        export async function sync(id) {
          const parcel = Parcel.assert($FETCHED);
          await db.save({ at: $READ });
        }

ajv:
  - failing: "due_at"
    passing: id
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import Ajv from 'ajv';
        const Parcel = new Ajv().compile({ properties: { due_at: { type: 'string' } }, required: ['$CASE'] });
        export async function sync(id) {
          const parcel = $FETCHED;
          if (Parcel(parcel)) await db.save({ at: $READ });
        }
  - failing: "due_at"
    passing: id
    files:
      sync.ts: |
        import { db } from 'some-orm';
        import Ajv from 'ajv';
        import schema from './parcel.schema.json';
        const isParcel = new Ajv().compile(schema);
        export async function sync(id) {
          const parcel = $FETCHED;
          if (isParcel(parcel)) await db.save({ at: $READ });
        }
      parcel.schema.json: |
        { "properties": { "due_at": {} }, "required": ["$CASE"] }

class-validator:
  - failing: "@IsString()"
    passing: "@IsOptional() @IsString()"
    files:
      sync.ts: |
        import { plainToInstance } from 'class-transformer';
        import { IsOptional, IsString, validateOrReject } from 'class-validator';
        import { db } from 'some-orm';
        class Parcel {
          $CASE due_at: string;
        }
        export async function sync(id) {
          const parcel = plainToInstance(Parcel, $FETCHED);
          await validateOrReject(parcel);
          await db.save({ at: $READ });
        }

marshmallow:
  - failing: "required=True"
    passing: "allow_none=True"
    files:
      sync.py: |
        import requests
        from some_orm import db
        from marshmallow import Schema, fields
        class Parcel(Schema):
            due_at = fields.String($CASE)
        def sync(id):
            parcel = $FETCHED
            Parcel().load(parcel)
            db.save($READ)

dataclasses:
  - failing: str
    passing: 'str = ""'
    files:
      sync.py: |
        import requests
        from some_orm import db
        from dataclasses import dataclass
        @dataclass
        class Parcel:
            id: str
            due_at: $CASE
            arrives_at: str = ""
        def sync(id):
            parcel = $FETCHED
            db.save(Parcel(**parcel))
  - failing: str
    passing: 'str = ""'
    files:
      sync.py: |
        import requests
        from some_orm import db
        import msgspec
        class Parcel(msgspec.Struct):
            due_at: $CASE
        def sync(id):
            parcel = $FETCHED
            msgspec.convert(parcel, type=Parcel)
            db.save($READ)

jsonschema:
  - failing: "due_at"
    passing: id
    files:
      sync.py: |
        import requests
        from some_orm import db
        from jsonschema import validate
        SCHEMA = {"type": "object", "required": ["$CASE"]}
        def sync(id):
            parcel = $FETCHED
            validate(instance=parcel, schema=SCHEMA)
            db.save($READ)
