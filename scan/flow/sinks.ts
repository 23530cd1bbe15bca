// Tells the kind of an effect from the words of its call. It labels results, and never decides what is a site.
import type { SinkKind } from '../site.ts';

const SINKS: [SinkKind, RegExp][] = [
  ['response', /(?:^|\.)(?:\w*Response(?:\.\w+)?|jsonify|json|render\w*|redirect)$|^(?:res|reply|response|c|ctx)\./],
  ['email', /mail|resend|sendgrid|postmark|smtp/i],
  ['queue', /queue|qstash|kafka|sqs|pubsub|inngest|\.(?:publish\w*|emit|apply_async)$/i],
  ['http', /fetch|axios|requests\.|httpx|aiohttp/i],
  [
    'database',
    /prisma|supabase|sql|knex|mongo|firestore|redis|\bdb\b|objects\.|repo|\.(?:insert|upsert|update|save|findOne|execute|query)\w*(?:\.|$)/i,
  ],
];

/** `names` are those that lead to the function. */
export function sinkKindOf(names: string): SinkKind | undefined {
  return SINKS.find(([, pattern]) => pattern.test(names))?.[0];
}
