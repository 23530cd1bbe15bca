// Whether a call's arguments fit a function or a constructor of a release.
import { alwaysRaises, codeOfBody, withoutDocstring } from '../../../../diff/sdk/python/body-text.ts';
import type { DeclaredOverload, DeclaredParameter } from '../../../../diff/sdk/python/declarations.ts';
import { expressionHead, pairsOf } from '../../../../diff/sdk/python/expression.ts';
import { defaultOf } from '../../../../diff/sdk/python/fields.ts';
import { declaredTiming } from '../../../../diff/sdk/python/members.ts';
import type { ReleaseMembers } from './members.ts';
import { quotedName } from './release.ts';
import type { SdkFunction, SdkObject } from './values.ts';

export interface CallShape {
  /** How many arguments are passed by position, before any `*`. */
  positions: number;
  /** With the text of each that is `True` or `False`. */
  keywords: Map<string, string | undefined>;
  /** A `*` or `**` may pass more. */
  hasMore: boolean;
}

/** A keyword is `swallowed` by a `**kwargs` that may or may not use it, and `unlisted` where that is known not to. */
export type KeywordFit = 'named' | 'swallowed' | 'unlisted' | 'refused' | 'repeated';

export interface SignatureFit {
  /** The parameters that take arguments by position, in order. */
  positional: string[];
  /** All of the parameters, but `*args` and `**kwargs`. */
  names: string[];
  hasSurplus: boolean;
  missing: string[];
  keywords: Map<string, KeywordFit>;
  /** A decorator may change the arguments before the signature sees them. */
  isRewritten?: boolean;
  /** Whatever it is given, it raises an error. */
  raises?: boolean;
  /** The overloads that fit as well as any. */
  overloads: DeclaredOverload[];
}

const REWRITES = /\bkw\w*(?:\.pop\(|\.update\(|\[)|\bin kw\w*|\b(?:zip|len)\([^)]*\bargs\b|\bargs\[\w*:/;

export function faultsOf({ hasSurplus, missing, keywords }: SignatureFit): number {
  const refused = [...keywords.values()].filter((fit) => fit !== 'named' && fit !== 'swallowed');
  return Number(hasSurplus) + missing.length + refused.length;
}

function bind(parameters: DeclaredParameter[], call: CallShape, rest: (name: string) => KeywordFit): SignatureFit {
  const named = parameters.filter(({ passed }) => passed !== 'rest' && passed !== 'keywords');
  const positional = named.filter(({ passed }) => !passed).map(({ name }) => name);
  const filled = positional.slice(0, call.positions);
  const takes = (kind: DeclaredParameter['passed']) => parameters.some(({ passed }) => passed === kind);
  const fitOf = (keyword: string): KeywordFit => {
    if (!named.some(({ name, isPositionalOnly }) => name === keyword && !isPositionalOnly)) {
      return takes('keywords') ? rest(keyword) : 'refused';
    }
    return filled.includes(keyword) ? 'repeated' : 'named';
  };
  const isGiven = (name: string) => call.hasMore || filled.includes(name) || call.keywords.has(name);
  return {
    positional,
    names: named.map(({ name }) => name),
    hasSurplus: call.positions > positional.length && !takes('rest'),
    missing: named.filter(({ name, value }) => !value && !isGiven(name)).map(({ name }) => name),
    keywords: new Map([...call.keywords.keys()].map((keyword) => [keyword, fitOf(keyword)])),
    overloads: [],
  };
}

/** `stream=True` rules out the overload with `stream: Literal[False]`. */
function contradicts({ parameters }: DeclaredOverload, call: CallShape): boolean {
  return parameters.some(({ name, annotation }) => {
    const allowed = JSON.stringify(annotation ?? '');
    const given = call.keywords.get(name);
    return given && allowed.includes('Literal') && !allowed.includes(given) && !allowed.includes('"bool"');
  });
}

export function fitOfFunction(members: ReleaseMembers, method: SdkFunction, call: CallShape): SignatureFit {
  const { declaration, scope } = method.entity;
  const fits = declaration.overloads.map((overload) => {
    const parameters = overload.parameters.slice(Number(isBound(method, overload)));
    const fit = bind(parameters, call, (keyword) => fitInKeywords(members, method, overload, keyword));
    return { fit, overload, faults: faultsOf(fit) + Number(contradicts(overload, call)) / 2 };
  });
  const fewest = Math.min(...fits.map(({ faults }) => faults));
  const best = fits.filter(({ faults }) => faults === fewest);
  const fit = best[0]?.fit ?? bind([], call, () => 'refused');
  fit.overloads = best.map(({ overload }) => overload);
  // Elsewhere, a method that only raises may be abstract.
  fit.raises = (scope.kind === 'module' || method.entity.name === '__init__') && alwaysRaises(declaration.body);
  if (fewest >= 1) allowForDecorators(members, method, fit);
  return fit;
}

function isBound({ entity, receiver }: SdkFunction, { parameters: [first] }: DeclaredOverload): boolean {
  const { decorators, overloads } = entity.declaration;
  if (!receiver || !first || first.passed) return false;
  // Where one method is both static and bound, each overload decides by its own first parameter.
  const isMixed = overloads.length > 1 && entity.scope.kind !== 'module';
  const isStatic = isMixed ? !/^(?:self|cls)$/.test(first.name) : decorators.includes('staticmethod');
  return !isStatic && (receiver.kind === 'instance' || first.name === 'cls' || decorators.includes('classmethod'));
}

/** What becomes of a keyword that only `**kwargs` takes. */
function fitInKeywords(
  members: ReleaseMembers,
  method: SdkFunction,
  overload: DeclaredOverload,
  keyword: string,
): KeywordFit {
  const { entity, receiver } = method;
  const { name = '', annotation } = overload.parameters.find(({ passed }) => passed === 'keywords') ?? {};
  const body = withoutDocstring(entity.declaration.body);
  const refusal = new RegExp(
    String.raw`^\s*if (?:["']${keyword}["'] in ${name}|${name}\.get\(["']${keyword}["'][^)]*\)):\s*raise\b`,
    'm',
  );
  if (refusal.test(body)) return 'refused';
  if (quotedName(keyword).test(body)) return 'named';
  if (annotation && members.release.annotations.formOf(annotation, entity.scope) === 'Unpack') {
    const type = members.release.annotations.typeOf(annotation, { scope: entity.scope, variable: () => undefined });
    const [keys] = members.fromType(type);
    if (keys?.kind !== 'instance') return 'swallowed';
    const { chain, open } = members.release.lineageOf(keys.type);
    return chain.some(({ type }) => type.declaration.names.has(keyword)) ? 'named' : open ? 'swallowed' : 'unlisted';
  }
  const code = codeOfBody(body);
  const uses = code.match(new RegExp(String.raw`\b${name}\b`, 'g'))?.length ?? 0;
  if (uses === 0) return /^(?:\.\.\.|pass)?\s*$|locals\(\)|^raise\b/.test(code) ? 'swallowed' : 'unlisted';
  const passesOn = new RegExp(String.raw`\bsuper\([^)]*\)\.${entity.name}\([^()]*\*\*${name}\b`).test(code);
  const next = passesOn && receiver && members.methodOf(receiver, entity.name, entity.scope);
  if (!next) return 'swallowed';
  const only = { positions: 0, keywords: new Map([[keyword, undefined]]), hasMore: true };
  const fit = fitOfFunction(members, next, only).keywords.get(keyword) ?? 'swallowed';
  return fit === 'named' || uses === 1 ? fit : 'swallowed';
}

/** A decorator of the release may rename or drop the keywords that it mentions, and may name positional arguments. */
function allowForDecorators({ release }: ReleaseMembers, { entity }: SdkFunction, fit: SignatureFit): void {
  for (const written of entity.declaration.decoratedWith) {
    const decorator = release.modules.resolve(entity.scope, expressionHead(written));
    if (decorator?.kind !== 'defined') continue;
    const text = release.textOf(decorator.module);
    const code = decorator.declaration.kind === 'function' ? decorator.declaration.body : text;
    // This one checks the arguments, and passes them on as they are.
    const rewrites = REWRITES.test(code) && !/^require|^validate/.test(decorator.name);
    fit.isRewritten ||= rewrites;
    for (const [keyword, found] of fit.keywords) {
      const mention = quotedName(keyword);
      const isMentioned = mention.test(JSON.stringify(written)) || (rewrites && mention.test(text));
      if (found === 'refused' && isMentioned) fit.keywords.set(keyword, 'swallowed');
    }
  }
}

/** Undefined where the constructor is not in sight. */
export function fitOfConstructor(
  members: ReleaseMembers,
  object: SdkObject,
  call: CallShape,
): SignatureFit | undefined {
  const { chain, flavour, foreignBases } = members.release.lineageOf(object.type);
  const written = members.methodOf({ ...object, kind: 'instance' }, '__init__');
  const isRecord = flavour === 'record' && written?.entity.scope !== object.type;
  if (written && !isRecord) {
    const fit = fitOfFunction(members, written, call);
    // `__new__` may hand an old keyword to another class.
    const making = members.methodOf(object, '__new__')?.entity.declaration.body ?? '';
    for (const keyword of fit.keywords.keys()) if (quotedName(keyword).test(making)) fit.keywords.set(keyword, 'named');
    return fit;
  }
  const isBare =
    foreignBases.every((base) => /^(?:object|Generic|ABC)$/.test(base)) &&
    chain.every(({ type: { declaration } }) => {
      const isMadeOtherwise = declaration.names.has('__new__') || declaration.bases.some(({ kind }) => kind === 'pair');
      return declaration.decorators.length === 0 && !isMadeOtherwise;
    });
  if (flavour === 'plain') return isBare ? bind([], call, () => 'refused') : undefined;
  if (flavour === 'dictionary') return undefined;

  const fields = new Map<string, DeclaredParameter>();
  let mayBeFilled = false;
  for (const { type } of chain.toReversed()) {
    for (const [name, field] of type.declaration.names) {
      mayBeFilled ||=
        field.kind === 'function' && field.decorators.some((word) => /^(?:root|model)_validator$/.test(word));
      if (field.kind !== 'variable' || field.instance || name.startsWith('_')) continue;
      if (!field.annotation && flavour === 'record') continue;
      const written = JSON.stringify([field.annotation, field.value]);
      if (written.includes('ClassVar') || expressionHead(pairsOf(field.value).get('init')) === 'False') continue;
      // A field of a model that has an alias, or that may be None, need not be passed under its name.
      const isOptional = flavour === 'model' && /alias|Optional|None|Any|default/.test(written);
      const value = isOptional ? field.annotation : defaultOf(field.value);
      fields.set(name, { name, line: field.line, value, passed: flavour === 'model' ? 'keyword' : undefined });
    }
  }
  const parameters = [...fields.values()];
  if (flavour === 'record') return bind(parameters, call, () => 'refused');
  const texts = chain.map(({ type }) => members.release.textOf(type.module));
  const rest = (keyword: string) =>
    mayBeFilled || texts.some((text) => quotedName(keyword).test(text) || /extra\b.{1,12}allow|alias_gen/.test(text))
      ? 'swallowed'
      : 'unlisted';
  const others: DeclaredParameter = { name: 'data', line: 0, passed: 'keywords' };
  return bind([...parameters, others], { ...call, hasMore: call.hasMore || mayBeFilled }, rest);
}

export function timingOfCall({ release }: ReleaseMembers, { entity }: SdkFunction): 'async' | 'sync' | undefined {
  return declaredTiming(release.annotations, entity.declaration, entity.scope);
}
