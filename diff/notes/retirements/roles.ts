// The part that each name plays in a sentence: what ends, what takes its place, or neither.

import type { Retired } from '../../../specs/retired.ts';
import { allMatches } from '../../../text/matches.ts';
import type { NoticeSentence } from './sentences.ts';
import { speaksOfEnd } from './timing.ts';

/** Names that stand in one list, and so share a part. */
export interface NameRun {
  /** A `topic` is named with nothing said of it, as in a heading or an item of a list. */
  role: 'subject' | 'successor' | 'topic' | 'bystander';
  /** One list for each name as it is written. */
  things: Retired[][];
  start: number;
  end: number;
}

const KIND = '(?:models?|endpoints?|methods?|snapshots?|versions?|variants?|modes?|alias(?:es)?|apis?)';
/** A name, then more with only commas, brackets, "and" and the word for their kind between them. */
const RUN = new RegExp(
  String.raw`[§¢](?:(?:[ ,()/|&*]|\b(?:and|or|the|its|their|also|including|as well as|along with|aka|${KIND})\b|\([^()§¢¤]{0,60}\)){1,12}[§¢])*`,
  'g',
);
const BEFORE_SUCCESSOR =
  /(?:\b(?:use|try|prefer|adopt|(?:recommend|suggest|consider|start|please)\w*(?: \w+){0,2}|favou?r of|(?:replaced|superseded|succeeded)(?: \w+)? (?:by|with)|replace (?:\S+ ){1,2}with|(?:migrat|upgrad|updat|switch|mov|transition|redirect|rout|point|forward|chang|fall)\w*(?: [^ ¤]+){0,6} to|served by|(?:replacement|successor|alternative|substitute)s?(?: \w+)?(?: (?:for|to) §)?(?: is| are|:|,)?)|→|->|=>) ?(?:(?:the|our|its|their|new|newer|latest|stable|either|using|a|an) ){0,3}(?:(?:model|endpoint|method)s?,? (?:such as |like )?)?$/;
const AFTER_SUCCESSOR =
  /^(?: \w+)? (?:instead(?! of)|(?:replaces|supersedes|succeeds)\b|(?:is|as) (?:the|its|a) (?:\w+ )?(?:replacement|successor))/;
const USERS =
  /\b(?:(?:developers|customers|users|apps|applications|integrations|requests|calls|those|anyone|code)(?: (?:that|who|which|are|still|made|sent)){0,3} (?:using|use|uses|on|call|calling|to|specifying)|(?:if|while) you(?:'re| are)?(?: still)? (?:use|using|call|calling)|(?:keep|continue(?: to)?|stop|able to) (?:us|call|serv|support|access)\w*)(?: (?:the|our|older|legacy|deprecated))* $/;
/** Words that tie what follows them to what comes before. The last one before a name decides its part. */
const GOVERNOR =
  /[,;:(–—\]]| - |\b(?:that|and|but|while|whereas|because|so|as|of|for|to|on|in|from|with|by|via|like|than|off|under|using|replaces|supersedes|released?|launch\w+|introduc\w+|add(?:s|ed)?|is|are|see)\b(?!-)/g;
const OF_AN_END =
  /\b(?:retirements?|deprecations?|shut ?downs?|sunset\w*|removal|discontinuation|decommissioning|life|eol|support|access|availability|date|day|deadline|timeline|notice|(?:all )?(?:endpoints|methods|operations|paths))(?: [\w-]+ed)? (?:of|for|to|under)$|\b(?:away|migrate|move|switch|upgrade) (?:from|off(?: of)?)$/;
/** After these, the name only says which part or use is meant. */
const QUALIFIED =
  /^(?:'s (?!(?:\w+ )?(?:retire|sunset|shut|deprecat|remov|end))| (?:\w+ )?(?:param|field|propert|attribute|argument|option|flag|event|scope|header|response|fine-?tun|behaviou?r|pric|rate limit|quota|doc|sdk|package|librar|beta|integration|support for))/;
const CALLED_OTHERWISE =
  /\b(?:param(?:eter)?|field|property|attribute|argument|option|flag|event|scope|package|class|function)s?:? $/;
const UNAFFECTED =
  /^[^,;§]{0,30}?\b(?:not affected|unaffected|not impacted|(?:remains?|stays?|is still|are still|continues? to)\b(?![^;§]*\b(?:until|through|till|indefinitely)\b))/;
/** "`DELETE /x` removes a member", "…lists disabled users" and "…fails when it is removed" tell of no end. */
const WHAT_IT_DOES =
  /(?<!(?:\b(?:be|been|is|are|was|were|being|now|and|gets?|also|\w+ly)|[:–—-]) |\()\b(?:remov|disabl|terminat|expir)(?:e|es|ed|ing)\b(?= (?!on\b|in\b|from\b|after\b|as\b))|(?<=[:–—-] )(?:remove|disable|terminate)s? (?!on\b|in\b|after\b|as\b)|\b(?:when|if|where|whose)\b.*|.*\b(?:free|discount\w*|promo\w*)\b.*\b(?:until|through)\b.*/g;
const LOSES_A_PART =
  /^[^,]{0,30}\b(?:no longer (?:accept|support|return)s?|stops? (?:accept|support|return)ing) (?!(?:any |new )?(?:requests|calls|traffic|results|data)\b)/;
/** A removal from one place is not an end. */
const ELSEWHERE =
  /\b(?:removed|retired|available|supported|disabled) (?:from|in|for) (?:the |our )?(?:\w+ )?(?:playground|console|dashboard|doc|ui\b|app\b|list|free|picker|example|response|fine-?tun|sdk|chatgpt)/;

export function nameRunsIn({ shape, names }: NoticeSentence): NameRun[] {
  const runs = allMatches(shape, RUN).map(({ 0: run, index: start }) => ({ start, end: start + run.length }));
  const found: NameRun[] = [];
  for (const { start, end } of runs.flatMap((run) => splitAtNewClause(run, shape))) {
    const things = [...names].flatMap(([at, name]) => {
      // "Atlas 2 (`atlas-2-0301`)"
      const isLabel = /^(?: \w+)? ?\(§/.test(shape.slice(at + 1)) && /-name$/.test(name.things[0]?.what ?? '');
      return at >= start && at < end && name.things.length > 0 && !isLabel ? [name.things] : [];
    });
    if (things.length > 0)
      found.push({ role: roleOf(shape.slice(0, start), shape.slice(end), found.at(-1)), things, start, end });
  }
  return found;
}

/** In "We are retiring `a`, and `b` is its replacement", the second name starts a clause of its own. */
function splitAtNewClause(run: Pick<NameRun, 'start' | 'end'>, shape: string) {
  const text = shape.slice(run.start, run.end);
  const joint = /,? and (?:the )?[§¢]$/.exec(text);
  const isObject = /\b(?:to|by|with|use|retir\w+|deprecating|sunsetting|down|released|launched) (?:the )?$/.test(
    shape.slice(0, run.start),
  );
  if (!joint || !isObject || !/^ (?:is|will|remains|replaces|stays)\b/.test(shape.slice(run.end))) return [run];
  if (/\b(?:requests|calls|access) to (?:the )?$/.test(shape.slice(0, run.start))) return [run];
  return [
    { start: run.start, end: run.start + joint.index },
    { start: run.end - 1, end: run.end },
  ];
}

function roleOf(before: string, after: string, previous: NameRun | undefined): NameRun['role'] {
  const lead = before.slice(-120);
  if (QUALIFIED.test(after) || CALLED_OTHERWISE.test(lead)) return 'bystander';
  if (USERS.test(lead) && !/\b(?:redirect|rout|forward)\w* (?:\w+ ){0,2}to $/.test(lead)) return 'subject';
  const governor = allMatches(lead, GOVERNOR).at(-1);
  const tie = governor ? lead.slice(0, governor.index + governor[0].length) : '';
  const between = lead.slice(tie.length);
  if (OF_AN_END.test(tie) && !/\b(?:fine-?tun|train)/.test(between)) return 'subject';
  if (BEFORE_SUCCESSOR.test(lead) || AFTER_SUCCESSOR.test(after)) return 'successor';
  if (UNAFFECTED.test(after) || ELSEWHERE.test(after) || /\b(?:fine-?tun|train)/.test(between)) return 'bystander';
  if (speaksOfEnd(between) || /\b(?:shut\w*|turn\w*|switch\w*) off$/.test(tie)) {
    return /^ from (?!(?:the |our )?(?:\w+ )?(?:api|platform|service)|¤|§)/.test(after) ? 'bystander' : 'subject';
  }
  if (/\b(?:replaces|supersedes|instead of)$/.test(tie)) return 'subject';
  if (governor && !/^(?:\W+|that|and|but|while|whereas|because|so|as)$/.test(governor[0])) return 'bystander';
  // "The following are deprecated: `a`", and "`a` on one day and `b` on another"
  if (governor?.[0] === ':' && speaksOfEnd(tie)) return 'subject';
  if (previous?.role === 'subject' && /^ (?:\w+ ){0,2}(?:on|until|in) ¤/.test(after)) return 'subject';
  const predicate = after.split(/;|\band that\b|(?:\band|\bbut|\bwhile|,) (?:the )?§/)[0] ?? '';
  if (LOSES_A_PART.test(predicate)) return 'bystander';
  return speaksOfEnd(predicate.replace(WHAT_IT_DOES, '')) ? 'subject' : 'topic';
}

const END =
  '(?:retirement|shut ?down|sunset|removal|deprecation|discontinuation|end.of.(?:life|support)|eol|deadline|date)';
const REFERS_BACK = new RegExp(
  [
    String.raw`(?:^|, |: |¤ ?|\b(?:as|and|but|so) )(?:it|they|both|these)(?:'ll|'s| (?:will|is|are|was|were|ha\w+|now|remains?|stops?|retires?))\b`,
    String.raw`\b(?:retir\w+|remov\w+|sunset\w*|shut\w*|us\w+|postponed|moved|to) (?:it|them)\b`,
    String.raw`(?<!\b(?:from|with|on|in|by) )\b(?:these|this|those|both|the above|(?<=^|, |¤ )the) (?:(?:deprecated|legacy|old|older|affected|listed|two|three|preview|api|\w+-\w+) )*${KIND}\b(?! (?:param|field|key))`,
    String.raw`(?:^(?=[\w -]{3,30}:|(?:[\w-]+ ){1,4}(?:date|is|has|postponed|moved|¤))|\b(?:the|its|their|this|our) )(?:(?:new|planned|final|scheduled|revised|updated|original) )?${END}(?: date)?(?! date)(?! (?:of|for) (?!¤))(?:\b(?! [a-z]+ing\b)|:)`,
    String.raw`^deprecated (?:\w+ )?${KIND} will\b(?=.*¤)`,
    `^(?:retires|retired|deprecated|removed|(?:available|supported) until)(?: on)?:? ¤`,
  ].join('|'),
);

/** Whether a sentence that names nothing speaks of what was named before it. */
export function refersBack({ shape }: NoticeSentence): boolean {
  return REFERS_BACK.test(shape);
}
