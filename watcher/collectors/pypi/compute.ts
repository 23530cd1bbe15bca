export { comparePypiPackages as compare } from '../../../diff/sdk/pypi.ts';

/** A Python package is read by itself. */
export const companionsOf = async () => [];
