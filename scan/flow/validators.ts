// A validator rejects an object that lacks a required key, though no code reads that key. So where a provider's value
// is checked against a schema, each changed field that the schema requires is a doubt.
import { isReceived } from '../contract/changes.ts';
import type { Trail } from '../values/trail.ts';
import {
  fieldOf,
  held,
  joinAll,
  type Location,
  layersOf,
  only,
  type Struct,
  structOf,
  type Value,
  valuesOf,
} from '../values/values.ts';
import type { Call } from './calls.ts';
import type { Frame } from './frame.ts';
import { elementsOf } from './members.ts';
import type { SchemaPart } from './schemas.ts';
import { requiredInFiles, Schemas, validatorOf } from './schemas.ts';
import { sinkKindOf } from './sinks.ts';

const MAX_NESTING = 6;

/** Checks a call into a package. Gives the provider's value back if the call does, and else nothing. */
export function validatedBy(call: Call, callee: Trail, result: Trail): Value {
  const { frame, positional, receiver = [] } = call;
  const { contracts } = frame.program;
  const carries = (value: Value) => held('trail', [value]).some((trail) => contracts.carries(trail));
  // A body may prove to be a provider's only once it is parsed, when a guard tests its type.
  const subject = joinAll([...valuesOf(call), [result]].filter(carries));
  if (subject.length === 0) return [];

  const { validator, isKnown } = validatorOf(callee);
  const method = callee.names().at(-1)?.split('.').at(-1) ?? '';
  const member = Object.hasOwn(validator.results ?? {}, method) ? validator.results?.[method] : undefined;
  const isCheck = isKnown || member !== undefined || /valid|pars|check|assert|decode/i.test(method);
  if (!isCheck && sinkKindOf(callee.names().join('.'))) return [];

  const schemas = new Schemas(frame, validator, isCheck);
  const others = valuesOf(call).filter((value) => !carries(value));
  const classes = isCheck && !validator.valueKeyword ? receiver.filter(({ kind }) => kind !== 'trail') : [];
  const parts = schemas.partsOf(joinAll([[callee], classes, ...others, schemas.amongKeywords(call.keywords)]));
  const checked = joinAll([subject, keywordValues(call.keywords)]);
  doubtRequired(frame, schemas, parts, checked);
  if (isKnown && !schemas.isAnySeen) doubtSchemaFiles(frame, subject);

  const given = only('trail', joinAll([...positional, keywordValues(call.keywords)]));
  const value = given.filter((trail) => contracts.carries(trail));
  if (member === undefined || value.length === 0) return [];
  return member === '' ? value : structOf(member, value);
}

/** Checks the construction of a class, as in `Row(**order)`. */
export function checkModel({ frame, keywords }: Call, model: Struct, hasConstructor: boolean): void {
  if (!keywords || !frame.program.matters(keywords)) return;
  const schemas = new Schemas(frame, undefined, true);
  const { validator, isKnown } = schemas.validatorOfClass(model);
  if (hasConstructor && !isKnown) return;
  const subject = validator.valueKeyword ? fieldOf(keywords, validator.valueKeyword) : keywords;
  doubtRequired(frame, schemas, schemas.partsOf([model]), subject);
}

function keywordValues(keywords: Value | undefined): Value {
  return joinAll(only('struct', keywords).flatMap(({ fields }) => [...fields.values()].map(({ value }) => value)));
}

/** The outside objects that supply the member, and the member itself. */
function lookUp(subject: Value, name: string): { holders: Trail[]; member: Value } {
  const structs = only('struct', subject).filter(({ self, isModule }) => !self && !isModule);
  const spread = structs
    .map(layersOf)
    .filter((layers) => !layers.some(({ fields }) => fields.has(name)))
    .flatMap((layers) => layers.flatMap(({ spreads }) => spreads));
  const holders = only('trail', [...subject, ...spread]);
  return { holders, member: [...holders.map((holder) => holder.member(name)), ...fieldOf(structs, name)] };
}

function doubtRequired(frame: Frame, schemas: Schemas, parts: SchemaPart[], subject: Value, depth = 0): void {
  const { program, facts } = frame;
  if (depth > MAX_NESTING || !held('trail', [subject]).some((trail) => program.contracts.carries(trail))) return;
  for (const part of parts) {
    if (part.kind === 'items') {
      doubtRequired(frame, schemas, part.parts(), elementsOf(subject), depth + 1);
      continue;
    }
    const { name, at } = part;
    const { holders, member } = lookUp(subject, name);
    const site = { at, expression: at.span, whole: at.span, style: 'get' as const, throws: true, facts };
    for (const holder of part.isRequired ? holders : []) {
      const { findings, doubts } = program.contracts.read(holder, name, site);
      const specIds = [...findings.map(({ api }) => api.spec.id), ...doubts.flatMap(({ specIds = [] }) => specIds)];
      doubt(frame, name, at, specIds);
    }
    doubtRequired(frame, schemas, part.parts(), member, depth + 1);
  }
}

/** A schema that is not in the code is most likely JSON Schema in a file of its own. */
function doubtSchemaFiles(frame: Frame, subject: Value): void {
  const { contracts, repository } = frame.program;
  if (!held('trail', [subject]).some((trail) => contracts.isWeighty(trail))) return;
  for (const { name, at } of requiredInFiles(repository)) {
    const apis = contracts.apis.filter(({ changes }) => changes.named(name).some(isReceived));
    doubt(
      frame,
      name,
      at,
      apis.map(({ spec }) => spec.id),
    );
  }
}

function doubt({ activation }: Frame, name: string, at: Location, specIds: string[]): void {
  const message = `A schema requires \`${name}\` of a changed object, and may reject the new form.`;
  if (specIds.length > 0) activation.doubts.push({ kind: 'untraced', at, message, specIds });
}
