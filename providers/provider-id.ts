/** An id for a provider that the catalog does not know, from a package's name, a host or a title. */
export function providerIdFor(name: string): string {
  const id = name
    .toLowerCase()
    .replace(/[^a-z0-9._]+/g, '-')
    .replace(/^[._-]+|-$/g, '');
  return id.slice(0, 100) || 'unknown';
}
