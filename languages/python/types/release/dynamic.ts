// Whether a name that no statement declares is absent, or may be made at run time.
import { codeOfBody } from '../../../../diff/sdk/python/body-text.ts';
import { expressionHead, lastPart, pairsOf } from '../../../../diff/sdk/python/expression.ts';
import type { Class } from '../../../../diff/sdk/python/lineage.ts';
import type { PythonModule } from '../../../../diff/sdk/python/modules.ts';
import { type PythonRelease, quotedName } from './release.ts';
import { type MemberAnswer, OTHER_VALUE, type SdkObject } from './values.ts';

const ABSENT: MemberAnswer = { is: 'absent' };
const PRESENT: MemberAnswer = { is: 'present', values: [OTHER_VALUE] };

export const COLLECTION_METHOD =
  /^(?:get|keys|values|items|pop\w*|update|setdefault|copy|clear|append|extend|insert|remove|sort|reverse|index|count|add|a?close|a?send|__(?:getitem|iter|init)__)$/;

/** The members that a base from outside the package gives, where those are known. */
const INHERITED: [base: RegExp, members: RegExp][] = [
  [/^(?:object|Generic|Protocol|ABC)$/, /^$/],
  [/(?:Base|Generic)Model$/, /^(?:model_\w+|parse_\w+|dict|json|copy|schema(?:_json)?|construct|validate|from_orm)$/],
  [/(?:Exception|Error|Warning)$/, /^(?:args|with_traceback|add_note|errno|strerror|request|response)$/],
  [/^(?:Int|Str)?(?:Enum|Flag)$/, /^(?:name|value|__iter__|__getitem__)$/],
  [
    /^(?:str|int)$/,
    /^(?:[lr]?(?:strip|split|find|just)|(?:starts|ends)with|lower|upper|title|format|join|replace|encode|is[a-z]+)$/,
  ],
  [/^(?:[dD]ict|[lL]ist|OrderedDict|(?:Mutable)?(?:Mapping|Sequence))$/, COLLECTION_METHOD],
  [/^NamedTuple$/, /^(?:_\w+|count|index)$/],
];
const PROTOCOL_METHOD = /^__(?:getitem|a?iter|a?enter|call|await|init|new)__$/;
const PLAIN_DECORATOR = /^(?:dataclass|define|frozen|s|final|total_ordering|runtime_checkable|unique|deprecated)$/;
const WRITES_NAMESPACE = /\b(?:globals|locals|vars)\(\)\s*(?:\[|\.update)|\bsys\.modules\[|^\s*(?:setattr|exec)\(/m;

const dynamic = (why: string, noMethod?: boolean): MemberAnswer => ({ is: 'dynamic', why, noMethod });

export function undeclaredInModule(release: PythonRelease, module: PythonModule, name: string): MemberAnswer {
  if (/^__(?:name|file|path|doc|dict|spec|package)__$/.test(name)) return PRESENT;
  const { names, damaged } = module.outline;
  if (damaged) return dynamic(`part of ${module.file} could not be read`);
  const star = foreignStarOf(release, module);
  if (star) return dynamic(`${module.name} imports everything from ${star}`);
  const text = release.textOf(module);
  if (new RegExp(String.raw`^\s*global .*\b${name}\b`, 'm').test(text)) return PRESENT;
  const isMentioned = quotedName(name).test(text);
  const getter = names.get('__getattr__');
  if (getter) {
    const body = getter.kind === 'function' ? getter.body : '';
    if (new RegExp(String.raw`["']${name}["'][^:\n]*:\s*raise\b`).test(body)) return ABSENT;
    // A getter that chooses among names which it lists has no others.
    const lists = release.modules.lazyNames(module).size > 0 || /\bname (?:not )?in\b/.test(body);
    if (isMentioned || !lists) return dynamic(`${module.name} has a \`__getattr__\``);
  }
  const mayBeMade = () => isMentioned || release.search(new RegExp(String.raw`\b${name}\b`)).length > 0;
  return writesNamespace(text) && mayBeMade() ? dynamic(`${module.name} makes names at run time`) : ABSENT;
}

/** A name that `__getattr__` fetches from another package works only where that one is installed. */
export function lazilyForeign(
  { name: module, outline: { names } }: PythonModule,
  name: string,
): MemberAnswer | undefined {
  const found = names.get(name);
  const isLazy = found?.kind === 'import' && found.isStated && names.has('__getattr__');
  return isLazy ? dynamic(`${module} takes it from ${found.module}, if that is installed`) : undefined;
}

function writesNamespace(text: string): boolean {
  // Code generators end a package with a loop that sets `__module__` on its exports, which adds no name.
  return WRITES_NAMESPACE.test(codeOfBody(text.replace(/.*__module__.*/g, '')));
}

/** A module outside the package that all names are imported from, directly or not. */
function foreignStarOf(release: PythonRelease, start: PythonModule): string | undefined {
  const modules = new Set([start]);
  for (const module of modules) {
    for (const written of module.outline.stars) {
      const from = release.modules.imported(module, written);
      if (from?.kind !== 'module') {
        if (!/^typing(?:_extensions)?$/.test(written)) return written;
      } else if (!from.outline.all) modules.add(from);
    }
  }
  return undefined;
}

function packagesAbove({ modules }: PythonRelease, specifier: string): PythonModule[] {
  const parts = specifier.split('.');
  return parts.flatMap((_, end) => modules.byName.get(parts.slice(0, end).join('.')) ?? []);
}

/** The module, or a package above it, that does nothing but raise an error when it is imported. */
export function refusingImport(release: PythonRelease, module: PythonModule): PythonModule | undefined {
  const raises = (text: string) => /^raise\b/m.test(text) && /^raise\b/m.test(codeOfBody(text));
  return [...packagesAbove(release, module.name), module].find((each) => raises(release.textOf(each)));
}

/** Why a module with no file may still be imported. */
export function whyImportable(release: PythonRelease, specifier: string): string | undefined {
  const hook = /\bsys\.(?:meta_path|modules\[[^\n]*\] *=[^=])|^__path__\b/m;
  const hooked = packagesAbove(release, specifier).find((module) =>
    hook.test(release.textOf(module).replace(/.*\[__name__\].*/g, '')),
  );
  return hooked && `${hooked.name} registers modules at run time`;
}

export function undeclaredInObject(release: PythonRelease, object: SdkObject, name: string): MemberAnswer {
  const { chain, foreignBases } = release.lineageOf(object.type, object.typeArguments);
  const classes = chain.map(({ type }) => type);
  const isProtocol = PROTOCOL_METHOD.test(name);
  if (/^__\w+__$/.test(name) && !isProtocol) return PRESENT;
  const inherited = foreignBases.map((base) => INHERITED.find(([pattern]) => pattern.test(base))?.[1]);
  if (inherited.some((members) => members?.test(name))) return PRESENT;
  if (classes.some((type) => isAssigned(release, type, name))) return PRESENT;
  const unread = foreignBases.find((_, index) => !inherited[index]);
  if (unread !== undefined)
    return dynamic(`${object.type.name} inherits from ${unread || 'a class'} of another package`);
  if (classes.some(({ module }) => module.outline.damaged)) return dynamic('part of its file could not be read');
  if (object.isDeclared && subclassMayHave(release, object.type, name)) return dynamic('a subclass may have it');
  // Python looks for these on the class alone.
  if (isProtocol) return ABSENT;

  const getter = classes.flatMap(({ declaration }) => declaration.names.get('__getattr__') ?? [])[0];
  if (getter && object.kind === 'instance') {
    const code = getter.kind === 'function' ? codeOfBody(getter.body).replace(/^\s*raise\b.*/gm, '') : 'getattr';
    const givesCode = /getattr|lambda|\bdef |partial|import|\b_?[A-Z]\w+\(|method|call|func/.test(code);
    return dynamic(`${object.type.name} has a \`__getattr__\``, !givesCode);
  }
  if (!classes.some((type) => addsMembers(release, type))) return ABSENT;
  const isSpelt = release
    .search(new RegExp(String.raw`["']${name}["']|def ${name}\(`))
    .some((module) => classes.some((type) => type.module === module || quotedName(name).test(release.textOf(module))));
  return dynamic(`${object.type.name} is given members at run time`, !isSpelt);
}

/** By a method other than `__init__`, by `__slots__`, or after the class is made. */
function isAssigned(release: PythonRelease, type: Class, name: string): boolean {
  const text = release.textOf(type.module);
  if (!text.includes(name)) return false;
  if (new RegExp(String.raw`\b${type.name}\.${name}\s*=[^=]`).test(text)) return true;
  const assignment = new RegExp(String.raw`\b(?:self|cls)\.${name}\b\s*(?:[:,][^\n=(]*)?=[^=]`);
  return [...type.declaration.names].some(([member, found]) =>
    found.kind === 'function'
      ? assignment.test(found.body)
      : member === '__slots__' && JSON.stringify(found).includes(`"value":"${name}"`),
  );
}

function addsMembers(release: PythonRelease, type: Class): boolean {
  const { names, bases, decorators } = type.declaration;
  const metaclass = lastPart(expressionHead(pairsOf({ kind: 'list', items: bases }).get('metaclass')));
  if ((metaclass && metaclass !== 'ABCMeta') || decorators.some((name) => !PLAIN_DECORATOR.test(name))) return true;
  if (release.textOf(type.module).includes(`setattr(${type.name},`)) return true;
  const sets = /\bsetattr\((?:self|cls), [^"']|__dict__(?:\.update\(|\[[^"'].*\] =| =)/;
  const copies = /^__(?:setstate|deepcopy|copy|setattr)__$/;
  return [...names].some(([name, found]) => found.kind === 'function' && !copies.test(name) && sets.test(found.body));
}

function subclassMayHave(release: PythonRelease, type: Class, name: string): boolean {
  const declares = new RegExp(String.raw`^\s+(?:(?:async )?def |self\.)?${name}\s*[(:=]`, 'm');
  return release
    .search(new RegExp(String.raw`^class \w+\([^)]*\b${type.name}\b`, 'm'))
    .some((module) => declares.test(release.textOf(module)));
}
