export { readReleases } from '../notes/compute.ts';
