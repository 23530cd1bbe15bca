export { comparePypiPackages as compare } from '../../../diff/sdk/pypi.ts';
export { read as readListing } from '../../../net/pypi/simple-index.ts';

/** A Python package is read by itself. */
export const companionsOf = async () => [];
