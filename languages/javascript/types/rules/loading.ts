// Imports of the package that fail, or that give something else, when Node loads them.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { applicationFileAt } from '../application/files.ts';
import { projectSettingsOf, requiresEsModules } from '../application/settings.ts';
import { importModeOf, isCallee, nodesOf, specifierOf } from '../application/syntax.ts';
import type { CodeProblem, CodeRule, RuleContext } from './problem.ts';

type Node = TypeScript.Node;

/** CommonJS that gives something other than an object of exports, such as a class or a function. */
const EXPORTS_NO_OBJECT = /\bmodule\.exports\s*=(?!\s*(?:__toCommonJS|\{))/;

function isOnlyForTypes(node: Node): boolean {
  if (ts.isExportDeclaration(node)) return node.isTypeOnly;
  if (!ts.isImportDeclaration(node)) return ts.isImportTypeNode(node);
  const { name, namedBindings: named, phaseModifier } = node.importClause ?? {};
  if (phaseModifier === ts.SyntaxKind.TypeKeyword) return true;
  if (name || !named || !ts.isNamedImports(named) || !/\.[cm]?tsx?$/.test(node.getSourceFile().fileName)) return false;
  // The compiler drops an import whose names stand only in types.
  const names = new Set(named.elements.map((element) => element.name.text));
  const isInType = (use: Node) => ts.findAncestor(use, (each) => each === node || ts.isPartOfTypeNode(each));
  return nodesOf(node.getSourceFile()).every((use) => !ts.isIdentifier(use) || !names.has(use.text) || isInType(use));
}

/** Where the code calls what `require` gives, and does not only read members of it. */
function wholeCallsOf(loader: Node): Node[] {
  if (isCallee(loader)) return [loader];
  const { parent } = loader;
  const isNamed = ts.isVariableDeclaration(parent) || ts.isImportEqualsDeclaration(parent);
  const name = isNamed && ts.isIdentifier(parent.name) && parent.name.text;
  return nodesOf(loader.getSourceFile()).filter((use) => ts.isIdentifier(use) && use.text === name && isCallee(use));
}

interface Refusal extends Pick<CodeProblem, 'message' | 'isDoubt'> {
  /** The calls that throw because of it. */
  calls?: Node[];
}

function whyNotLoaded(node: Node, specifier: TypeScript.StringLiteralLike, context: RuleContext): Refusal | undefined {
  const { folders, files, side, use } = context;
  const file = applicationFileAt(node);
  const subpath = use.subpathOf(file, specifier.text);
  if (subpath === undefined || /\.(?!(?:[cm]?js|json)$)[a-z]+$/.test(subpath)) return undefined;
  const mode = importModeOf(specifier);
  const script = (as: 'import' | 'require' | undefined) => folders.entryOf(side.release, subpath, 'script', as);
  const settings = () => projectSettingsOf(files.source, file);
  const path = `"${specifier.text}"`;
  if (!script('import') && !script('require')) {
    const types = folders.typesOf(side.release, subpath, mode);
    if (!types && !script(undefined)) return { message: `The package has no module ${path}.` };
    const isExported = types && folders.entryOf(side.release, subpath, 'types', mode);
    if (isExported || (isOnlyForTypes(node) && !settings().honoursExports)) return undefined;
    return { message: `The package's \`exports\` does not allow ${path}.` };
  }

  const isCompiled = /\.c?tsx?$/.test(file) && ts.isImportDeclaration(node);
  if (mode === 'import' && !(isCompiled && settings().emitsCommonJs && !isOnlyForTypes(node))) return undefined;
  const loaded = script('require');
  const how = mode === 'require' ? '`require`' : 'code that is compiled to CommonJS';
  if (!loaded) return { message: `The package's \`exports\` does not offer ${path} to ${how}.` };
  const isEsModule = folders.isEsModule(loaded);
  if (isEsModule && !settings().canRequireEsModules && !requiresEsModules(side.release.manifest.engines.node)) {
    const message = `${path} is an ES module, which ${how} cannot load before Node 20.19 and 22.12.`;
    // A bundler may come after the compiler.
    return { message, isDoubt: mode === 'import' };
  }
  const calls = mode === 'require' ? wholeCallsOf(node) : [];
  if (calls.length === 0) return undefined;
  const code = folders.read(loaded) ?? '';
  // The JavaScript decides, as a release's declarations may lag behind it.
  const isObject = isEsModule
    ? !/["']module\.exports["']/.test(code)
    : /__esModule|^module\.exports\s*=\s*\{/m.test(code) && !EXPORTS_NO_OBJECT.test(code);
  return isObject
    ? { message: `\`require\` of ${path} gives an object of exports, which cannot be called.`, calls }
    : undefined;
}

type Release = Pick<RuleContext, 'folders' | 'side'>;

/** The CommonJS code behind a type, where that is the type of the package's main module. */
function mainScriptOf(module: TypeScript.Type, { folders, side }: Release): string {
  const declaredIn = module.getSymbol()?.valueDeclaration;
  const isMain =
    declaredIn &&
    (ts.isModuleDeclaration(declaredIn)
      ? ts.isStringLiteral(declaredIn.name) && declaredIn.name.text === side.release.manifest.name
      : ts.isSourceFile(declaredIn) && declaredIn.fileName === side.entry('', 'require'));
  return (isMain && folders.read(folders.entryOf(side.release, '', 'script', 'require') ?? '')) || '';
}

/** Declarations often leave out what a CommonJS package keeps for old callers. With no `name`, that is being callable. */
export function isKeptAtRunTime(module: TypeScript.Type, name: string | undefined, release: Release): boolean {
  const code = mainScriptOf(module, release);
  if (name === undefined) return EXPORTS_NO_OBJECT.test(code);
  return code.includes(`exports.${name} =`);
}

/** `Server`, for a module with `module.exports = (options) => new Server(options)` or `module.exports = Server`. */
export function classMadeBy(module: TypeScript.Type, release: Release): string | undefined {
  const code = mainScriptOf(module, release);
  const made = /\bmodule\.exports\s*=[^;]{0,200}?\bnew ([\w$]+)\(/.exec(code);
  return (made ?? /^module\.exports\s*=\s*([A-Z][\w$]*);?$/m.exec(code))?.[1];
}

export const failedLoad: CodeRule = (node, context): CodeProblem[] => {
  const specifier = specifierOf(node);
  const why = specifier && whyNotLoaded(node, specifier, context);
  if (!why) return [];
  const { message, isDoubt, calls = [] } = why;
  // Declarations that lag behind the JavaScript accept these calls.
  const behind = calls.map((at): CodeProblem => ({ kind: 'behind', at, behind: specifier, message }));
  return [{ kind: 'loading', at: specifier, loses: specifier, name: specifier.text, message, isDoubt }, ...behind];
};

/** The compiler takes any CommonJS module for its own default export. An ES module must declare one. */
export const missingDefault: CodeRule = (node, { checker, folders, side, use }): CodeProblem[] => {
  if (!ts.isImportClause(node) || !node.name) return [];
  const specifier = specifierOf(node.parent);
  const subpath = specifier && use.subpathOf(applicationFileAt(node), specifier.text);
  if (!specifier || subpath === undefined) return [];
  const module = checker.getSymbolAtLocation(specifier);
  const declared = [...(module?.exports?.keys() ?? [])].map(String);
  if (!module || declared.includes('default') || declared.includes('export=')) return [];
  const loaded = folders.entryOf(side.release, subpath, 'script', 'import');
  const code = (loaded && folders.read(loaded)) || '';
  const isEsModule = loaded && (folders.isEsModule(loaded) || /^export\s*[{*]/m.test(code));
  if (!isEsModule || /\bexport\s+default\b|\bas\s+default\b|[{,]\s*default\s*[,}]/.test(code)) return [];
  const { text } = node.name;
  const suggestions = checker.tryGetMemberInModuleExports(text, module) ? [text] : undefined;
  const message = `"${specifier.text}" has no default export.`;
  return [{ kind: 'missing', at: node.name, loses: node, name: 'default', message, suggestions }];
};
