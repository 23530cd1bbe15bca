export { compareNpmSteps as compare, npmCompanionsOf as companionsOf } from '../../../diff/sdk/npm.ts';
export { read as readListing } from '../../../net/npm/packument.ts';
