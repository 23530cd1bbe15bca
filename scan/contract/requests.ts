// Whether a call is a site: for what it calls, or for what it sends.

import type { SiteKind } from '../../languages/places.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Parameter, Signature } from '../../schema/type-graph.ts';
import type { CodeUse, HttpCall, SiteHit } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Arguments,
  type Cell,
  contentOf,
  fieldOf,
  held,
  joinAll,
  layersOf,
  only,
  type Struct,
  type Value,
  valuesOf,
} from '../values/values.ts';
import type { Api } from './api.ts';
import type { Callable } from './callables.ts';
import { effectOf, isDistinctive, isField, isReceived, isRetiredValue, spells } from './changes.ts';
import { unlistedArguments } from './listed-values.ts';

import { isWrong } from './sent-values.ts';
import { bodyOf, type Typed, typed, typedElement, typedMember } from './shape.ts';

const MAX_NESTING = 8;
/** Parameters whose values name members of the response. */
const SELECTORS = ['expand', 'include', 'fields', 'select'];
/** Fields that hold what the application has to say, and choose nothing. */
const FREE_TEXT = /^(prompt|input|content|text|messages?|metadata|user|name|title|description|label|tags?)$/i;

/** One call of the provider, checked against one spec. */
export class Request {
  constructor(
    private readonly api: Api,
    private readonly trail: Trail,
    private readonly use: CodeUse,
    private readonly findings: SiteHit[],
  ) {}

  #found(change: Change, kind: SiteKind, where: Partial<SiteHit> = {}): void {
    const { api, trail, use } = this;
    if (api.appliesIn(use.at.file, change)) this.findings.push({ ...use, api, trail, change, kind, ...where });
  }

  /** The operation itself, and the fields of `given`. `query` holds the names that a URL spells out. */
  send(
    { signatures, operation, owner, within, method, receivers }: Callable,
    given: Arguments,
    query?: HttpCall,
  ): void {
    const { api } = this;
    for (const change of api.changes.of(operation)) {
      if (query && api.operations.isAtNewPath(change, query.url)) continue;
      if (change.target.kind === 'operation' && effectOf(change) === 'gone') this.#found(change, 'call');
      const lacksHeader =
        change.target.in === 'header' && query?.headers?.includes(change.target.name?.toLowerCase() ?? '') === false;
      if (lacksHeader && effectOf(change) === 'required') this.#found(change, 'parameter');
    }
    const symbol = api.changes
      .of(owner)
      .find(({ target, layer }) => layer === 'wire' && target.kind === 'symbol' && target.name === method);
    if (symbol) this.#found(symbol, 'call');

    const parameters = signatures.flatMap((signature) => signature.parameters);
    const methods = receivers?.map((at) => ({ owner: at.owner, within: [...at.within, method ?? ''] })) ?? [
      { owner, within: [] },
    ];
    const unnamed = methods.flatMap((at) =>
      parameters.flatMap(({ type }) =>
        typed(api, type, { ...at, call: at.within.length }).filter(({ call }) => call !== undefined),
      ),
    );
    const bodies = [{ type: 'unknown' as const }, ...parameters].flatMap(({ type }) => bodyOf(api, type, operation));
    const shapes = owner === undefined ? bodies : [...bodies, ...unnamed];
    const ofOwner = receivers?.flatMap((receiver) => api.changes.at(receiver)) ?? api.changes.of(owner);
    const named = ofOwner.filter(
      ({ target, rule }) => target.kind === 'parameter' && target.member === method && !rule.includes('property'),
    );
    const values = valuesOf(given);
    for (const change of named) this.#parameter(change, signatures, given);
    const holders = receivers ? methods : [{ owner, within: within ?? [] }];
    for (const { change, at } of unlistedArguments(api, signatures, holders, given))
      this.#found(change, 'value', { at, expression: at.span, object: undefined });
    // Ids come first and options last, so only all of the objects together can be said to lack a field.
    const isComplete =
      only('struct', joinAll(values)).length > 0 ||
      values.every((value, index) => isConstant(value) || (!given.keywords && takesScalar(signatures, index)));
    const fields = only('struct', joinAll(values));
    const inUrl = [...(query?.url.matchAll(/[?&]([\w.[\]-]+)=/g) ?? [])].map(([, name = '']): [string, Cell] => [
      name,
      { value: [], key: query?.urlAt },
    ]);
    const all: Struct = {
      kind: 'struct',
      fields: new Map(inUrl),
      spreads: fields,
      open: !isComplete || (query?.url.endsWith('{}') && query.url.includes('?')),
    };
    this.#object(all, shapes, 0);
    const results = signatures.flatMap(({ returns }) => bodyOf(api, returns, operation));
    for (const selector of SELECTORS) this.#selections(fieldOf(fields, selector), results);
  }

  /** Paths into the response that the request names, as in `expand: ['latest_invoice.payment_intent']`. */
  #selections(value: Value, results: Typed[]): void {
    const { api } = this;
    for (const { value: path, at } of held('constant', [value])) {
      let shapes = results;
      for (const name of String(path).split('.')) {
        for (const shape of shapes) {
          const change = api.changes.at(shape).find((change) => isReceived(change) && change.target.name === name);
          if (change && effectOf(change) === 'gone')
            this.#found(change, 'parameter', { at, expression: at.span, object: undefined, owner: shape.owner });
        }
        const members = shapes.flatMap((shape) => typedMember(api, shape, name));
        shapes = [...members, ...members.flatMap((shape) => typedElement(api, shape))];
      }
    }
  }

  /** A parameter of the SDK's method itself, given by position or by keyword. */
  #parameter(change: Change, signatures: Signature[], { positional, keywords }: Arguments): void {
    const name = change.target.name ?? '';
    const overloads = signatures.map(({ parameters }) => parameters.map((parameter) => parameter.name));
    const names = overloads.find((overload) => overload.includes(name)) ?? overloads.flat();
    const layers = only('struct', keywords).flatMap(layersOf);
    const cell = layers.find(({ fields }) => fields.has(name))?.fields.get(name);
    const position = names.indexOf(name);
    const isGiven = cell !== undefined || positional.length > (position < 0 ? names.length : position);
    const isLeftOut = effectOf(change) === 'required' || (effectOf(change) === 'defaulted' && position >= 0);
    if (isLeftOut && !isGiven && !layers.some(({ open }) => open)) this.#found(change, 'parameter');
    const argument = positional[position];
    const isMisread =
      effectOf(change) === 'shifted' || (effectOf(change) !== 'gone' && isWrong(change, argument ?? []));
    if (argument && isMisread) this.#found(change, 'parameter');
    if (effectOf(change) !== 'gone') return;
    if (cell?.key) this.#found(change, 'parameter', { at: cell.key, expression: cell.property ?? cell.key.span });
    else if (isGiven && position >= 0 && change.action === 'removed') this.#found(change, 'parameter');
  }

  #object(struct: Struct, shapes: Typed[], depth: number): void {
    const { api } = this;
    const layers = layersOf(struct);
    const cells = layers.flatMap(({ fields }) => [...fields]);
    for (const shape of shapes) {
      for (const change of api.changes.at(shape)) {
        const { kind, name = '', member, direction, in: place } = change.target;
        if (direction === 'response' || place === 'path' || place === 'header' || place === 'cookie') continue;
        const given = cells.filter(([key]) => spells(key, kind === 'value' ? member : name, change));
        for (const [, cell] of given) this.#field(change, cell, shape.owner);
        const isOpen = layers.some(({ open }) => open);
        if (isOpen && isField(change) && effectOf(change) === 'gone') api.mayBeSent.add(change);
        const isMissing = given.length === 0 && isField(change) && !isOpen;
        if (isMissing && (effectOf(change) === 'required' || effectOf(change) === 'defaulted'))
          this.#found(change, 'parameter', { owner: shape.owner });
      }
    }
    if (depth >= MAX_NESTING) return;
    for (const [name, cell] of cells) {
      this.#value(
        contentOf(cell),
        shapes.flatMap((shape) => typedMember(api, shape, name)),
        depth + 1,
      );
    }
  }

  #value(value: Value, shapes: Typed[], depth: number): void {
    if (shapes.length === 0 || depth > MAX_NESTING) return;
    for (const struct of only('struct', value)) this.#object(struct, shapes, depth);
    const items = only('list', value).flatMap((list) => list.items);
    if (items.length > 0)
      this.#value(
        joinAll(items),
        shapes.flatMap((shape) => typedElement(this.api, shape)),
        depth + 1,
      );
  }

  #field(change: Change, cell: Cell, owner: string | undefined): void {
    const value = contentOf(cell);
    const constants = held('constant', [value.filter(({ kind }) => kind !== 'struct')]);
    if (change.target.kind === 'value') {
      for (const { at } of constants.filter((constant) => String(constant.value) === change.target.name)) {
        this.#found(change, 'value', { at, expression: at.span, object: undefined, owner });
      }
    } else if (cell.key && isField(change) && isWrong(change, value)) {
      this.#found(change, 'parameter', {
        at: cell.key,
        expression: cell.property ?? cell.key.span,
        object: undefined,
        owner,
      });
    }
  }

  /** Values that are retired wherever they are sent. */
  retiredValues(values: Value[]): void {
    const fields = only('struct', joinAll(values))
      .flatMap(layersOf)
      .flatMap(({ fields }) => [...fields]);
    const under = (isKey: (key: string) => boolean) =>
      fields.flatMap(([key, cell]) => (isKey(key) ? [contentOf(cell)] : []));
    const prose = new Set(
      held(
        'constant',
        under((key) => FREE_TEXT.test(key)),
      ),
    );
    const chosen = new Set(only('constant', joinAll(under((key) => !FREE_TEXT.test(key)))));
    for (const constant of held('constant', values)) {
      const { value, at } = constant;
      for (const change of typeof value === 'string' ? this.api.changes.named(value) : []) {
        // A plain word counts only as the whole value of one of the request's own fields.
        const isSent = chosen.has(constant) || (isDistinctive(change) && !prose.has(constant));
        if (isRetiredValue(change) && change.target.name === value && isSent)
          this.#found(change, 'value', { at, expression: at.span, object: undefined });
      }
    }
  }
}

function isConstant(value: Value): boolean {
  return value.length > 0 && value.every(({ kind }) => kind === 'constant');
}

/** Whatever stands at such a position holds no fields. */
function takesScalar(signatures: Signature[], index: number): boolean {
  const isScalar = (parameter?: Parameter) => parameter?.type === 'string' || parameter?.type === 'number';
  return signatures.length > 0 && signatures.every(({ parameters }) => isScalar(parameters[index]));
}
