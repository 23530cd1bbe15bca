// Which of a release's dependencies and wheels apply to an interpreter (PEP 508 and PEP 425).
import pep440 from '@renovatebot/pep440';
import { normalName } from '../../../providers/package-names.ts';

export interface Platform {
  /** Python's, as in `3.12.1`. */
  version: string;
  system: NodeJS.Platform;
  processor: string;
}

const SYSTEMS: Partial<Record<NodeJS.Platform, { name: string; tag: string }>> = {
  linux: { name: 'Linux', tag: 'manylinux' },
  darwin: { name: 'Darwin', tag: 'macosx' },
  win32: { name: 'Windows', tag: 'win' },
};
const PROCESSORS: Record<string, RegExp> = { x64: /x86_64|amd64|universal2/, arm64: /aarch64|arm64|universal2/ };

function holds(condition: string, { version, system }: Platform): boolean {
  const [, variable = '', operator = '', value = ''] =
    /(\w+)\s*([<>=!~]+|not in|in)\s*["']([^"']*)/.exec(condition) ?? [];
  if (variable.startsWith('python_') && pep440.validRange(operator + value)) {
    const own = variable === 'python_version' ? version.split('.', 2).join('.') : version;
    return pep440.satisfies(own, operator + value);
  }
  const facts = new Map([
    ['sys_platform', system],
    ['platform_system', SYSTEMS[system]?.name],
    ['os_name', system === 'win32' ? 'nt' : 'posix'],
    ['platform_python_implementation', 'CPython'],
    ['implementation_name', 'cpython'],
  ]);
  return (facts.get(variable) === value) === (operator === '==');
}

/** No extra is ever asked for, so a marker that names one does not hold. */
function applies(marker: string, platform: Platform): boolean {
  if (/\bextra\b/.test(marker)) return false;
  return marker.split(' or ').some((option) => option.split(' and ').every((part) => holds(part, platform)));
}

/** From a wheel's METADATA or a source distribution's PKG-INFO. A dependency on a URL is never fetched. */
export function requirementsOf(metadata: string, platform: Platform): { name: string; range: string }[] {
  const [headers = ''] = metadata.split(/\r?\n\r?\n/, 1);
  const lines = headers.matchAll(/^Requires-Dist: *([\w.-]+) *(?:\[.*?\])?([^;@\r\n]*)(?:;(.*))?$/gm);
  return [...lines]
    .filter(([, , , marker]) => !marker || applies(marker, platform))
    .map(([, name = '', range = '']) => ({ name: normalName('pypi', name), range: range.replace(/[()\s]/g, '') }));
}

export function wheelFits(filename: string, { version, system, processor }: Platform): boolean {
  const [python = '', abi = '', platform = ''] = filename
    .replace(/\.whl$/, '')
    .split('-')
    .slice(-3);
  const minor = Number(version.split('.')[1]);
  const isOwn = platform.includes(SYSTEMS[system]?.tag ?? system) && PROCESSORS[processor]?.test(platform) === true;
  if (platform !== 'any' && !isOwn) return false;
  if (abi === 'none') return python.split('.').includes('py3');
  return abi === 'abi3' ? Number(python.slice('cp3'.length)) <= minor : abi === `cp3${minor}`;
}
