// A validator rejects an object that lacks a required key, though no code reads that key. So where a provider's value
// is checked against a schema, each changed field that the schema requires is a doubt.
import type { Validator } from '../../libraries/library.ts';
import { libraryImportedAs } from '../../libraries/lookup.ts';
import { isReceived } from '../contract/changes.ts';
import { hasWebhookRoute } from '../contract/webhook-routes.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Closure,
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

const LISTED_TEXT = /(?<=(?:[\s(=]\[|['"],)\s*['"])\w+(?=['"]\s*[,\]])/g;
const MAX_NESTING = 6;
/** An event, its data, the object, and a list in that. */
const MAX_BODY_NESTING = 4;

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
  const isCheck =
    isKnown || member !== undefined || /valid|pars|check(?!out)|assert|decode/i.test(method) || isBuiltFromKeys(callee);
  if (!isCheck && sinkKindOf(callee.names().join('.'))) return [];

  const schemas = new Schemas(frame, validator, isCheck);
  const others = valuesOf(call).filter((value) => !carries(value));
  const classes = isCheck && !validator.valueKeyword ? receiver.filter(({ kind }) => kind !== 'trail') : [];
  const types = isKnown ? schemas.classesNamedIn({ file: frame.module.file, span: call.node }) : [];
  const parts = schemas.partsOf(joinAll([[callee], classes, types, ...others, schemas.amongKeywords(call.keywords)]));
  const checked = joinAll([subject, fieldValues(call.keywords)]);
  doubtRequired(frame, schemas, parts, checked);
  if (isKnown && !schemas.isAnySeen) doubtSchemaFiles(frame, subject);

  const given = only('trail', joinAll([...positional, fieldValues(call.keywords)]));
  const value = given.filter((trail) => contracts.carries(trail));
  if (member === undefined || value.length === 0) return [];
  return member === '' ? value : structOf(member, value);
}

/** Whether it is made like a schema, from an object whose values are of its package: `d.object({ id: d.text })`. */
function isBuiltFromKeys(callee: Trail): boolean {
  const given = callee.lineage().flatMap(({ step }) => (step.kind === 'call' ? step.given.positional : []));
  const { step, name } = callee.root;
  return step.kind === 'import' && only('trail', fieldValues(joinAll(given))).some(({ root }) => root.name === name);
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

/**
 * Checks the schemas that a framework applies to a body before it calls a handler: those registered with the handler,
 * and the types of its parameters. The body is out of sight, so it is taken for a webhook's if the file names an event,
 * or a route after the provider's webhooks.
 */
export function checkHandler(frame: Frame, { definition }: Closure, registeredWith: Value[]): void {
  const { node, module } = definition;
  if (!takesWebhooks(frame, module)) return;
  // Any call may take a callback, so only the schemas of known validators and JSON Schema count here.
  const schemas = new Schemas(frame, {}, true);
  const options = fieldValues(joinAll(registeredWith));
  const signature = {
    start: node.start,
    end: node.start + signatureLength(frame.program.repository.text(module.file).slice(node.start, node.end)),
  };
  const types = schemas.classesNamedIn({ file: module.file, span: signature });
  const given = joinAll([...registeredWith, fieldValues(options)]).filter(
    (atom) => atom.kind !== 'unread' && !(atom.kind === 'struct' && atom.self),
  );
  const visit = (parts: SchemaPart[], depth: number): void => {
    for (const part of depth > MAX_BODY_NESTING ? [] : parts) {
      if (part.kind === 'key' && part.isRequired) doubt(frame, part.name, part.at, changesNamed(frame, part.name));
      visit(part.parts(), depth + 1);
    }
  };
  visit(schemas.partsOf([...given, ...types.filter((model) => schemas.validatorOfClass(model).isKnown)]), 0);
  for (const model of types) {
    const validator = validatorOfFields(frame, model);
    if (validator) visit(new Schemas(frame, validator, true).partsOf([model]), 0);
  }
}

/** A class with no base or decorator of its own may have a validator's on its fields. */
function validatorOfFields({ program: { repository } }: Frame, { declaration }: Struct): Validator | undefined {
  if (
    !declaration ||
    !repository.text(declaration.file).slice(declaration.node.start, declaration.node.end).includes('@')
  )
    return undefined;
  return repository
    .specifiersIn(declaration.file)
    .map(
      (specifier) =>
        libraryImportedAs(repository.packageOf(declaration.file, specifier).ecosystem, specifier)?.validator,
    )
    .find((validator) => validator?.requiredKey);
}

/** Up to the bracket that closes the parameters. */
const signatureLength = (code: string) => /^[^(]*\((?:[^()]|\([^()]*\))*\)/.exec(code)?.[0].length ?? 0;

const takingWebhooks = new WeakMap<object, boolean>();

function takesWebhooks({ program }: Frame, module: Frame['module']): boolean {
  const source = program.repository.text(module.file);
  const quoted = () => [...source.matchAll(/['"`]([\w.:/-]+)['"`]/g)];
  const names =
    takingWebhooks.get(module) ??
    (quoted().some(([, text = '']) => program.contracts.isEventType(text)) ||
      program.contracts.apis.some((api) => hasWebhookRoute(api, module.file, source)));
  takingWebhooks.set(module, names);
  return names;
}

function fieldValues(objects: Value | undefined): Value {
  return joinAll(only('struct', objects).flatMap(({ fields }) => [...fields.values()].map(({ value }) => value)));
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
      // With no guard on an event's type, the contracts can only say that the key may be of a changed object.
      const unguarded = changesNamed(frame, name).filter(({ api }) =>
        doubts.some(({ specIds }) => specIds?.includes(api.spec.id)),
      );
      doubt(frame, name, at, [...findings, ...unguarded]);
    }
    doubtRequired(frame, schemas, part.parts(), member, depth + 1);
  }
}

/** A schema that is not in sight is most likely JSON Schema, in a file of its own or registered under a name. */
function doubtSchemaFiles(frame: Frame, subject: Value): void {
  const { contracts, repository } = frame.program;
  if (!held('trail', [subject]).some((trail) => contracts.isWeighty(trail))) return;
  const { file } = frame.module;
  // One that is built at run time lists its keys somewhere.
  const listed = [...repository.text(file).matchAll(LISTED_TEXT)].map(({ 0: name, index: start }) => {
    const span = { start, end: start + name.length };
    return { name, at: { file, span, statement: span } };
  });
  for (const { name, at } of [...requiredInFiles(repository), ...listed])
    doubt(frame, name, at, changesNamed(frame, name));
}

type ChangeOfSpec = { api: { spec: { id: string } }; change: { id: string } };

function changesNamed({ program }: Frame, name: string): ChangeOfSpec[] {
  return program.contracts.apis.flatMap((api) =>
    api.changes
      .named(name)
      .filter(isReceived)
      .map((change) => ({ api, change })),
  );
}

function doubt({ activation }: Frame, name: string, at: Location, changes: ChangeOfSpec[]): void {
  const message = `A schema requires \`${name}\` of a changed object, and may reject the new form.`;
  for (const { api, change } of changes)
    activation.doubts.push({ kind: 'untraced', at, message, specIds: [api.spec.id], changeId: change.id });
}
