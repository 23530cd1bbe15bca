// The ways in which a Python project names what it needs.
import { parse as parseToml } from 'smol-toml';
import { normalName } from '../../../providers/package-names.ts';
import { fieldsOf, stringAtPath, valueAt } from '../../manifest-reader.ts';

export interface Requirement {
  name: string;
  /** PEP 440, with no spaces. Empty where any version will do, and absent where the package is not from an index. */
  range?: string;
  hashes?: string[];
}

export const REQUIREMENTS_FILE = /(?:requirements[^/]*|(?:^|\/)requirements\/[^/]+)\.(?:txt|in|pip|lock)$/i;

export const MANIFESTS: [file: RegExp, parse: (text: string) => Requirement[]][] = [
  [REQUIREMENTS_FILE, requirementsFile],
  [/(?:^|\/)pyproject\.toml$/, pyproject],
  [/(?:^|\/)Pipfile$/, pipfile],
  [/(?:^|\/)setup\.py$/, setupScript],
  [/(?:^|\/)setup\.cfg$/, (text) => requirementsFile(/^install_requires\s*=(.*(?:\n[ \t].*)*)/m.exec(text)?.[1] ?? '')],
];

export function sha256sIn(text: string): string[] | undefined {
  const hashes = Array.from(text.matchAll(/sha256(?::| = ")([0-9a-f]{64})/g), ([, hash = '']) => hash);
  return hashes.length > 0 ? hashes : undefined;
}

/** One line of PEP 508. */
function requirement(line: string): Requirement[] {
  const egg = /[#&]egg=([\w.-]+)/.exec(line)?.[1];
  const [, name = egg, rest = ''] =
    /^([a-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*((?:[(<>=!~@;-].*)?)$/i.exec(line.replace(/\s+/g, ' ').trim()) ?? [];
  if (!name) return [];
  const range = egg || rest.startsWith('@') ? undefined : rest.replace(/(?:;|(?:^|\s)--).*|[\s()]/g, '');
  return [{ name: normalName('pypi', name), range, hashes: sha256sIn(line) }];
}

export function requirementsFile(text: string): Requirement[] {
  return text
    .replace(/\\[ \t]*\n/g, ' ')
    .split('\n')
    .flatMap((line) => requirement(line.replace(/(?:^|\s)#.*/, '')));
}

/** The files that a requirements file takes in with `-r`, or is held to with `-c`. */
export function includesIn(text: string): { file: string; constrains: boolean }[] {
  const found = text.matchAll(/^[ \t]*(-r|-c|--requirement|--constraint)[ \t=]*(\S+)/gm);
  return Array.from(found, ([, flag = '', file = '']) => ({ file, constrains: flag.includes('-c') }));
}

function pyproject(text: string): Requirement[] {
  const project = parseToml(text);
  const each = (...keys: string[]) => [...fieldsOf(valueAt(project, ...keys)).values()];
  const lines = [
    each('project', 'dependencies'),
    ...each('project', 'optional-dependencies'),
    ...each('dependency-groups'),
    each('tool', 'uv', 'dev-dependencies'),
  ].flat();
  const poetry = [
    valueAt(project, 'tool', 'poetry', 'dependencies'),
    valueAt(project, 'tool', 'poetry', 'dev-dependencies'),
    ...each('tool', 'poetry', 'group').map((group) => valueAt(group, 'dependencies')),
  ];
  return [...lines.flatMap((line) => (typeof line === 'string' ? requirement(line) : [])), ...poetry.flatMap(table)];
}

/** Every other table of a Pipfile is a category of packages. */
const PIPFILE_SETTINGS = new Set(['build-system', 'pipenv', 'requires', 'scripts', 'source']);

function pipfile(text: string): Requirement[] {
  const categories = Object.entries(parseToml(text)).filter(([name]) => !PIPFILE_SETTINGS.has(name));
  return categories.flatMap(([, category]) => table(category));
}

/** Poetry's and Pipenv's `name = "constraint"`, or `name = { version = "constraint" }`. */
function table(dependencies: unknown): Requirement[] {
  return [...fieldsOf(dependencies)]
    .filter(([name]) => name !== 'python')
    .map(([name, value]) => {
      const range = (stringAtPath(value) ?? stringAtPath(value, 'version'))
        ?.replace(/\s/g, '')
        .split(',')
        .map(standardClause);
      return { name: normalName('pypi', name), range: range?.join(',') };
    });
}

/** Poetry's `^1.2`, `~1.2`, `1.2` and `*` in the terms of PEP 440. */
function standardClause(clause: string): string {
  if (clause === '*') return '';
  if (/^\d/.test(clause)) return `==${clause}`;
  const [, operator, floor, release = ''] = /^([\^~])((\d+(?:\.\d+)*).*)/.exec(clause) ?? [];
  if (!operator) return clause;
  const numbers = release.split('.').map(Number);
  const last = numbers.length - 1;
  const fixed = operator === '~' ? Math.min(1, last) : numbers.findIndex((number, i) => number > 0 || i === last);
  return `>=${floor},<${[...numbers.slice(0, fixed), (numbers[fixed] ?? 0) + 1].join('.')}`;
}

/** The script is not run, so only a list that is written out is found. */
function setupScript(text: string): Requirement[] {
  const list = /install_requires\s*=\s*\[((?:"[^"\n]*"|'[^'\n]*'|#.*\n|[^\]"'#])*)/i.exec(text)?.[1] ?? '';
  return [...list.matchAll(/#.*|"([^"]*)"|'([^']*)'/g)].flatMap(([, double, single]) =>
    requirement(double ?? single ?? ''),
  );
}
