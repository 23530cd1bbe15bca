// The least that any differ on Node must do.
import { readDocuments } from './read.ts';

await readDocuments();
