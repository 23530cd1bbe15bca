export { compareNpmSteps as compare, npmCompanionsOf as companionsOf } from '../../../diff/sdk/npm.ts';
