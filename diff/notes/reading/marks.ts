// What the publisher itself calls breaking.

const HINT = /breaking|incompatib|[⚠💥]|!:|:(?:warning|boom):|major|\bBC\b/iu;
const DENIAL =
  /(?:\b(?:no|not|never|without|avoids?|prevents?|revert\w*)\b|n['’]t\b)(?: [\w'’]+){0,6}? (?:breaking|backwards?[- ]incompatible)|\bnon[- ]?breaking|breaking changes?\W{1,3}(?:none|no|n\/a)\W*$/gi;
/** Sentences that explain the sign, and so contain it. */
const LEGEND =
  /(?:prefixed|marked|denoted|indicated|flagged|highlighted) (?:with|by)\b|[⚠💥]\W{0,4}(?:=|symbol|sign|emoji|denotes|indicates|marks)/iu;

const ENTRY_MARKS = [
  /[⚠💥]|:(?:warning|boom):/u,
  /\bBREAKING\b|\bBC[- ]BREAK/,
  /[[(](?:\w+ )?breaking\b|\bbreaking(?:[- ]changes?)? ?[\])!:]|\[major\]|\(semver-major\)/i,
  /^(?:\S{1,40}: )?\W*breaking\b(?![- ]changes? (?:detect|check))|[-–—] breaking(?: change)?\W*$/i,
  /^(?:\S{1,40}:? )?[a-z]+(?:\([^()]{0,60}\))?!:/,
  /\b(?:is|are|contains?|includes?|introduces?|has|represent(?:s|ing))(?: \w+){0,3} breaking changes?\b|\bis(?: \w+)? breaking[.,]/i,
  /\bbackwards?[- ]incompatible\b/i,
];
const HEADING_MARK = /[⚠💥]|:(?:warning|boom):|\bbreaking\b|\bincompatib|^major changes?$|\bBC[- ]break/iu;
const SECTION_NOTICE = /^\W*(?:these|the following|all (?:of )?(?:these|the))\b[^.]{0,60}\b(?:breaking|incompatible)/i;

/** The publisher's own prose: no code, and no denial such as "no breaking changes". */
function claims(text: string): string {
  if (!HINT.test(text) || LEGEND.test(text)) return '';
  return text.replace(/`[^`]*`/g, 'code').replace(DENIAL, '');
}

export function marksEntry(text: string): boolean {
  const claimed = claims(text);
  return claimed !== '' && ENTRY_MARKS.some((mark) => mark.test(claimed));
}

/** For a heading, label or tag, where the word alone is enough. */
export function marksHeading(text: string): boolean {
  return HEADING_MARK.test(claims(text));
}

/** A sentence that calls everything under it breaking. */
export function marksSection(text: string): boolean {
  return SECTION_NOTICE.test(claims(text));
}
