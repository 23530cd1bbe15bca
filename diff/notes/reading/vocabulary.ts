// The words that release notes are written in.

import type { Change } from '../../../schema/changespec.ts';
import { singular } from '../../../text/names.ts';

export type StatedAction = Change['action'];
export type Noun = 'property' | 'parameter' | 'method' | 'type' | 'operation' | 'value' | 'model' | 'event' | 'other';

export const wordSet = (words: string) => new Set(words.split(' '));

function wordMap<Meaning extends string>(table: Partial<Record<Meaning, string>>): Map<string, Meaning> {
  const rows = Object.entries(table) as [Meaning, string][];
  return new Map(rows.flatMap(([meaning, words]) => words.split(' ').map((word) => [word, meaning] as const)));
}

/** Verbs of a service's end, as against those of an edit to code. */
export const RETIRING = wordSet(
  'retire retires retired retiring retirement sunset sunsets sunsetted sunsetting discontinue discontinued discontinuing decommission decommissioned decommissioning shut shutting shutdown',
);

export const VERBS = wordMap<StatedAction>({
  removed: `remove removes removed removing removal drop drops dropped dropping delete deletes deleted ${[...RETIRING].join(' ')}`,
  deprecated: 'deprecate deprecates deprecated deprecating deprecation',
  moved: 'rename renames renamed renaming move moves moved replace replaces replaced',
  changed: 'change changes changed make makes made mark marks marked',
  added: 'add adds added',
});

const SINGULARS = wordMap<Noun>({
  property: 'field property attribute key member',
  parameter: 'parameter param argument arg option kwarg header flag',
  method: 'method function helper action',
  type: 'class resource type interface object schema module export constant namespace alias package error exception decorator variable',
  operation: 'endpoint route operation path',
  value: 'value enum status variant',
  model: 'model snapshot',
  event: 'event webhook',
  other: 'api support version integration feature sdk setting scope',
});

export function targetNounOf(word: string): Noun | undefined {
  return SINGULARS.get(singular(word));
}

/** Words that may stand between a verb and what it acts on without changing what that is. */
export const FILLERS = wordSet(
  'the a an all both deprecated previously previously-deprecated long-deprecated legacy old obsolete unused unsupported beta experimental preview public optional required query request response body input output top-level new following down its our existing boolean',
);
export const OWNER_PREPOSITIONS = wordSet('on from in of for under');
/** Words that end the phrase in which a verb's object could still appear. */
export const PHRASE_ENDS = wordSet(
  'on from in of for under to with when if that which as by at so because using via . ; ! ? |',
);
export const AUXILIARIES = wordSet('is are was were has have had will be been being get gets got');
export const ADVERBS = wordSet(
  'now also officially finally fully completely permanently soon since all both already currently',
);
export const NEGATIONS = wordSet(
  "not never longer don't doesn't won't isn't aren't wasn't no accidentally mistakenly incorrectly erroneously",
);
export const CLAUSE_STARTS = wordSet(
  ". ; : ! ? ) ] , | - – — and we we've we're we'll release version announced announcing breaking",
);
export const SENTENCE_ENDS = wordSet('. ; ! ? |');
/** What follows "no longer" when something is gone. */
export const AVAILABILITY = wordSet(
  'supported available accepted returned exported exposed included accessible exists exist work works served respected honored recognized',
);
