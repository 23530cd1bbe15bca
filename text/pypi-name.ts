/** PEP 508. */
export const PYPI_NAME = /^[a-z0-9]([\w.-]{0,212}[a-z0-9])?$/i;

/** PEP 503: `Foo_Bar` and `foo.bar` are both `foo-bar`. */
export function normalizePypiName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}
