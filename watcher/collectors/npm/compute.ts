export { compareNpmPackages as compare } from '../../../diff/sdk/npm.ts';
