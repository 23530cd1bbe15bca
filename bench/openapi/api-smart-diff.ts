// The peer has no command of its own. This prints only a count, which spares it the cost of a report.
import { apiDiff } from 'api-smart-diff';
import { readDocuments } from './read.ts';

const [old, next] = await readDocuments();
console.log(apiDiff(old, next).length);
