export { newsAmong, readReleases, reviseRetirements } from '../notes/compute.ts';
