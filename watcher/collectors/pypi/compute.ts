export { comparePypiPackages as compare } from '../../../diff/sdk/pypi.ts';
