export { readRetirementData } from '../../../diff/retirement-data/read.ts';
