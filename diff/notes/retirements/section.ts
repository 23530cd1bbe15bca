// Works out which date governs which names in one release: by sentence, row, list, lead-in or heading.
import { groupsOf } from '../../../platform/groups.ts';
import { nameOfRetired, type Retired } from '../../../specs/retired.ts';
import { findDates } from '../model/dates.ts';
import { LABEL_LEVEL, type NoteFact, type NotesBlock } from '../model/notes.ts';
import { amended, type EndClaim, type EndNotice, factOfClaim, noticeOf } from './claims.ts';
import { governsBlock, isBareName, statusTagOf } from './lists.ts';
import { refusedParameters } from './parameters.ts';
import { type NameRun, nameRunsIn, refersBack } from './roles.ts';
import { isLifecycleRow, type RetirementRow, readRetirementRow } from './rows.ts';
import { type Calendar, type NoticeSentence, sentencesIn } from './sentences.ts';
import { apiNamedIn, type NameHints } from './things.ts';
import { type EndTiming, endTimingOf } from './timing.ts';

/** A claim, where it stands in the release. Later sentences may add to it. */
interface PlacedClaim {
  claim: EndClaim;
  block: NotesBlock;
  /** Counts the headings before it. */
  part: number;
}

/** A heading, lead-in or item, with what it says of the names listed under it. */
interface Governor {
  block: NotesBlock;
  notice: EndNotice;
  /** What is listed under it takes the place of something else. */
  advises: boolean;
  models: boolean;
}

/** How many names a later sentence can speak of. It bounds the work done on a page. */
const LONGEST_LIST = 500;
const MAY_TELL =
  /deprecat|retir|sunset|shut|remov|discontinu|decommission|no longer|until|through|end.of.|\beol\b|expir|support|disabled|stop|cease|phas|(?:turn|switch)\w* off|reject|fail|error|deadline|last day|offline|away|available|\bend(?:s|ed)?\b|postpon|delay|extend|reschedul/i;
/** `#2013` is a pull request. */
const HAS_DAY =
  /(?<!#)\b(?:19|20)\d\d\b|\d\/\d\d?\/\d\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d/i;
const ADVISES =
  /\b(?:replacements?|alternatives?|successors?|instead|replaced|superseded|recommend\w*|(?:migrate|switch|move|upgrade) to|not affected|unaffected|remains? available|still (?:available|supported)|new|active|current|added|supported)\b/;
const POINTS_AHEAD = /\b(?:following|below|these)\b|:$/;
/** A lead-in about these lists the places where something else ends. */
const ABOUT_PARTS =
  /\b(?:param(?:eter)?s?|fields?|propert(?:y|ies)|attributes?|headers?|scopes?|fine-?tun\w+)\b|¢.* (?:from|in|on) the following/;

/** A heading that is one version of an API. A package's version has three numbers. */
const VERSION_HEADING = /^(?:(?:[\w ]+ )?API )?(?:[Vv]ersion v?|v)(\d+(?:\.\d+)?)$/;
/** The line under such a heading. */
const VERSION_LIFETIME = /^(?:(?:released|introduced):? ¤\W+)?(?:available|supported) until:? ¤/;

/** The retirements that each block tells of. `versioned` says that the release is one version of a package. */
export function readRetirements(
  opening: NotesBlock,
  blocks: NotesBlock[],
  calendar: Calendar,
  versioned: boolean,
): Map<NotesBlock, NoteFact[]> {
  const all = [opening, ...blocks];
  // A package's own notes retire something of the provider's only with a date.
  if (versioned && !blocks.some(({ text }) => HAS_DAY.test(text))) return new Map();
  if (!all.some(({ text, cells }) => MAY_TELL.test(text) || (cells && isLifecycleRow(cells)))) return new Map();
  const near = calendar.near ?? all.map(({ text }) => findDates(text, calendar.order)[0]?.date).find(Boolean);
  const reader = new SectionReader({ ...calendar, near }, versioned, all);
  for (const block of all) reader.read(block === opening ? { ...block, kind: 'heading', level: 0 } : block, block);
  return reader.facts();
}

class SectionReader {
  private readonly claims: PlacedClaim[] = [];
  private readonly rows: { row: RetirementRow; block: NotesBlock }[] = [];
  private governors: Governor[] = [];
  /** What "it" and "these models" mean at this point. */
  private topic: PlacedClaim[] = [];
  /** "Effective May 1, the following changes apply" dates every list up to the next heading. */
  private standing: EndNotice = {};
  /** What "this date" means. */
  private lastDates: EndTiming['dates'] = [];
  /** The version of an API that the headings above name. */
  private version: string | undefined;
  private previous: NotesBlock | undefined;
  private saidOn: string | undefined;
  private part = 0;
  private readonly calendar: Calendar;
  private readonly hints: NameHints;

  constructor(calendar: Calendar, versioned: boolean, blocks: NotesBlock[]) {
    this.calendar = calendar;
    this.hints = { models: false, versioned, api: blocks.some(({ text }) => /\bAPIs?\b/.test(text)) };
  }

  /** `source` is the block that the facts are filed under. */
  read(block: NotesBlock, source: NotesBlock): void {
    this.governors = this.governors.filter((governor) => governsBlock(governor.block, block));
    if (block.kind === 'heading') {
      this.hints.apiName = apiNamedIn(block.text);
      const version = VERSION_HEADING.exec(block.text)?.[1];
      if (version) this.version = `v${version}`;
      if (block.level !== LABEL_LEVEL)
        [this.standing, this.topic, this.saidOn, this.part] = [{}, [], undefined, this.part + 1];
    }
    const above = this.governors.at(-1);
    const hints = { ...this.hints, models: /\bmodels?\b/i.test(block.text) || (above?.models ?? false) };
    const refused = refusedParameters(block.text, block.cells, this.calendar);
    if (refused.length > 0) this.add(refused, { says: 'shutdown' }, source);
    else if (block.cells) this.readRow(block, hints, above);
    else this.readProse(block, source, hints, above);
    this.previous = block;
  }

  private readRow(block: NotesBlock, hints: NameHints, above: Governor | undefined): void {
    const cells = block.cells ?? [];
    const row = readRetirementRow(cells, hints, this.calendar);
    const day = cells.find(({ column }) => /^(?:effective )?date$|^when$|^effective/i.test(column));
    if (day && !isLifecycleRow(cells)) {
      // A timeline: each row is a sentence about its day.
      const text = `${day.text}: ${cells.flatMap((cell) => (cell === day ? [] : cell.text)).join(' ')}`;
      this.readProse({ ...block, text }, block, hints, row.successor ? above : undefined);
      return;
    }
    const { shutdown, deprecation, status, tellsShutdowns, successor } = row;
    this.rows.push({ row, block });
    const says =
      shutdown || status === 'retired'
        ? 'shutdown'
        : deprecation || status === 'deprecated'
          ? 'deprecation'
          : undefined;
    const inherits =
      !isLifecycleRow(cells) &&
      status !== 'active' &&
      above &&
      !above.advises &&
      (successor || status || above.block.kind !== 'heading');
    const own: EndNotice = { says, shutdown, deprecation, done: status === 'retired', endsLater: tellsShutdowns };
    const placed = this.add(row.things, inherits ? amended(own, above.notice) : own, block, successor);
    for (const { claim } of placed) claim.inTable = true;
    const open = isLifecycleRow(cells) || status === 'active' ? [] : placed;
    if (this.previous?.kind === 'row') this.topic.push(...open);
    else this.topic = open;
  }

  private readProse(block: NotesBlock, source: NotesBlock, hints: NameHints, above: Governor | undefined): void {
    const sentences = sentencesIn(block.text, hints, this.calendar);
    const listed = block.kind === 'item' || block.kind === 'row' || /^`[^`]+`$/.test(block.text);
    const governor: Governor = { block, notice: {}, advises: false, models: hints.models };
    const tag = statusTagOf(block.text);
    if (/^¤ [a-z*]/.test(sentences[0]?.shape ?? '') && !listed) this.saidOn = sentences[0]?.dates.get(0)?.date;

    for (const [index, sentence] of sentences.entries()) {
      const { shape } = sentence;
      const timing = endTimingOf(sentence);
      const runs = nameRunsIn(sentence);
      if (timing.dates.length === 0 && /\b(?:this|that|the same) (?:date|day)\b/.test(shape))
        timing.dates = this.lastDates;
      else if (timing.dates.length > 0) this.lastDates = timing.dates;
      const notice = noticeOf(timing, timing.dates, shape);
      const successors = runs.filter(({ role }) => role === 'successor').flatMap(({ things }) => things);
      const isEntry = index === 0 && (tag !== undefined || (listed && isBareName(shape)));
      // "Search for issues (`GET /search`)"
      const [first] = runs;
      if (isEntry && first?.role === 'bystander' && /^[^¢]*[()] ?§\)?$/.test(shape.slice(0, first.end + 1)))
        first.role = 'topic';
      const subjects = runs.filter(({ role }) => role === 'subject' || (role === 'topic' && (isEntry || timing.moves)));

      if (this.version && runs.length === 0 && VERSION_LIFETIME.test(shape)) {
        this.add([{ what: 'api-version', name: this.version, api: this.hints.apiName }], notice, source);
      } else if (isEntry && above?.advises && !timing.says) this.advise(runs.flatMap(({ things }) => things));
      else if (subjects.length > 0) {
        const placed = subjects.flatMap((run) => {
          // An entry's description, as in "removes a member", is no word about its end.
          const isSilent = run.role === 'topic' && timing.dates.length === 0;
          const inherited = (own: EndNotice) =>
            isEntry ? this.inherit(amended(isSilent ? {} : own, tag ?? {}), sentence, above) : own;
          return run.things.flatMap((things, nth) =>
            this.add(things, inherited(noticeOf(timing, datesOf(run, nth, subjects, timing, shape), shape)), source),
          );
        });
        // The items of one list are one topic, for a date below it. An item's own lines speak of that item.
        if (isEntry && this.previous?.kind === block.kind) this.topic.push(...placed);
        else this.topic = placed;
        this.advise(successors, placed);
      } else if (timing.says && refersBack(sentence) && !/\bfollowing\b|\bbelow\b|:$/.test(shape)) {
        this.amend(notice, block, source);
        this.advise(successors, this.topicOf(block));
      } else {
        this.advise(successors, this.topicOf(block));
        const named = runs.filter(({ role }) => role === 'topic').flatMap(({ things }) => things.flat());
        if (named.length > 0) this.topic = this.add(named, {}, source);
        else if (notice.endsLater && this.concernsTopic(shape, runs)) this.amend({ endsLater: true }, block, source);
        else if (
          listed &&
          index === 0 &&
          !above?.advises &&
          block.depth === 0 &&
          !above?.notice.says &&
          !/^[\w ]{1,30}:/.test(shape)
        )
          this.topic = [];
      }

      if (subjects.length > 0 && !/\bfollowing\b/.test(shape)) continue;
      if (block.kind === 'heading' || POINTS_AHEAD.test(shape) || /^¤\W*$/.test(shape)) {
        const aboutParts =
          ABOUT_PARTS.test(shape) &&
          !/\b(?:endpoints|models|methods)\b.*\band\b|\band (?:\w+ )?(?:endpoints|methods)\b/.test(shape);
        governor.advises =
          aboutParts ||
          (ADVISES.test(shape) &&
            (!timing.says ||
              (successors.length === 0 && /\b(?:to|use|instead)\b[^,;]*:$/.test(shape) && !timing.dates.length)));
        governor.notice = governor.advises ? {} : this.inherit(notice, sentence, above);
        if (timing.dates.length > 0 && /\bfollowing\b/.test(shape) && !listed && !aboutParts) this.standing = notice;
      }
    }
    const leads =
      block.kind === 'heading' || listed || governor.advises || governor.notice.says || /:$/.test(block.text);
    if (leads && block.kind !== 'row' && !(listed && block.kind === 'paragraph'))
      this.governors.push({ ...governor, advises: governor.advises || (listed && (above?.advises ?? false)) });
  }

  /** What is said of an entry, given what stands above it. A date beside it, with no verb, is its own. */
  private inherit(own: EndNotice, { shape, dates }: NoticeSentence, above: Governor | undefined): EndNotice {
    const outer = above?.notice.says ? above.notice : {};
    const says = own.says ?? outer.says;
    if (!says || own.shutdown || own.says === 'called-off') return own;
    const beside = /^¤\W*$|^¤ ?[:–—-] §|§\W{1,4}(?:on )?¤/.test(shape) ? [...dates.values()][0] : undefined;
    if (beside && !own.deprecation) return { says, [says === 'shutdown' ? 'shutdown' : 'deprecation']: beside };
    if (own.deprecation && !outer.shutdown) return own;
    // "Removed" under "Deprecations" is a removal, and "Deprecated" under "Removed" is not.
    const isOwnWord = own.says && !outer.shutdown && !outer.deprecation;
    const notice = isOwnWord ? own : amended({ ...outer }, own);
    return notice.shutdown || notice.deprecation ? notice : amended(notice, { ...this.standing, done: notice.done });
  }

  private add(things: Retired[], notice: EndNotice, block: NotesBlock, successor?: Retired): PlacedClaim[] {
    const { saidOn, part } = this;
    const placed = things.map((thing) => ({ claim: { ...notice, thing, successor, saidOn }, block, part }));
    this.claims.push(...placed);
    return placed;
  }

  /** Whether a sentence names nothing else, and leads into no list. */
  private concernsTopic(shape: string, runs: NameRun[]): boolean {
    const topic = new Set(this.topic.slice(-LONGEST_LIST).map(({ claim }) => nameOfRetired(claim.thing)));
    const named = runs.flatMap(({ role, things }) => (role === 'successor' ? [] : things.flat()));
    return !shape.endsWith(':') && named.every((thing) => topic.has(nameOfRetired(thing)));
  }

  /** Within an item, only that item's names. */
  private topicOf(block: NotesBlock): PlacedClaim[] {
    const topic = this.topic.slice(-LONGEST_LIST);
    const items = new Set([block, ...this.governors.map((governor) => governor.block)]);
    const own = topic.filter((placed) => placed.block.kind === 'item' && items.has(placed.block));
    return own.length > 0 ? own : topic;
  }

  private amend(notice: EndNotice, block: NotesBlock, source: NotesBlock): void {
    for (const placed of this.topicOf(block)) {
      placed.claim = { ...amended(placed.claim, notice), saidOn: this.saidOn };
      // A heading is no entry to quote.
      if (placed.block.kind !== 'item' && placed.block.kind !== 'row' && notice.says) placed.block = source;
    }
  }

  /** As many successors as subjects are paired in order. Otherwise the first of the same kind stands for all. */
  private advise(successors: Retired[][], placed = this.topic.slice(-LONGEST_LIST)): void {
    for (const [index, { claim }] of successors.length > 0 ? placed.entries() : []) {
      const offered = successors.length === placed.length ? (successors[index] ?? []) : successors.flat();
      const alike = offered.filter(
        (thing) =>
          isModel(thing) === isModel(claim.thing) && (thing.what !== 'api-version' || claim.thing.what === thing.what),
      );
      claim.successor ??= alike.find(({ what }) => what === claim.thing.what) ?? alike[0];
    }
  }

  /** A model is gone with the last of its snapshots. */
  private addFamilies(): void {
    const members = this.rows.flatMap((each) => each.row.families.map((family) => ({ ...each, family })));
    for (const [family, rows] of groupsOf(members, ({ family }) => family)) {
      const last = rows
        .toSorted((a, b) => (a.row.shutdown?.date ?? '9').localeCompare(b.row.shutdown?.date ?? '9'))
        .at(-1);
      if (!last?.row.shutdown) continue;
      const notice = { says: 'shutdown', shutdown: last.row.shutdown, inTable: true } as const;
      this.add([{ what: 'value', name: family }], notice, last.block, last.row.successor);
    }
  }

  facts(): Map<NotesBlock, NoteFact[]> {
    this.addFamilies();
    const said = this.claims.filter(({ claim }) => claim.says);
    // Prose beside a table or a list of ids only describes them, as in "the older Atlas 2 snapshots".
    const exact = new Set(
      said.filter(({ claim }) => claim.inTable || claim.thing.what === 'value').map(({ part }) => part),
    );
    const tabled = new Set(said.flatMap(({ claim }) => (claim.inTable && claim.shutdown?.date) || []));
    const named = new Set(said.flatMap(({ claim, part }) => (claim.thing.what === 'api-name' ? part : [])));
    const kept = said.filter(({ claim: { thing, inTable, shutdown }, part }) => {
      // After "the v1 Lists API", "the v1 endpoints" are those of that API alone.
      if (thing.what === 'api-version' && !thing.api && /^v\d$/.test(thing.name) && named.has(part)) return false;
      if (inTable || !isLoose(thing)) return true;
      return !tabled.has(shutdown?.date ?? '') && (!exact.has(part) || (thing.what !== 'model-name' && shutdown));
    });
    const deprecationEnds =
      !this.hints.versioned && kept.some(({ claim }) => claim.thing.what === 'value' && claim.says === 'deprecation');
    const facts = new Map<NotesBlock, NoteFact[]>();
    for (const { claim, block } of kept) {
      const today = claim.saidOn ?? (this.hints.versioned ? undefined : (this.calendar.releasedOn ?? undefined));
      const fact = factOfClaim(claim, today, deprecationEnds);
      if (fact && !facts.get(block)?.push(fact)) facts.set(block, [fact]);
    }
    return facts;
  }
}

const isModel = ({ what }: Retired) => what === 'value' || what === 'model-name';
const isLoose = ({ what }: Retired) => what === 'model-name' || what === 'api-name' || what === 'api-version';

/** In a sentence with several subjects and dates, each subject has those on its side of the next. */
function datesOf(
  run: NameRun,
  nth: number,
  subjects: NameRun[],
  { dates }: EndTiming,
  shape: string,
): EndTiming['dates'] {
  if (dates.length === run.things.length && shape.includes('respectively')) return dates.slice(nth, nth + 1);
  const index = subjects.indexOf(run);
  const datesLead = (dates[0]?.at ?? 0) < (subjects[0]?.start ?? 0);
  const [from, to] = datesLead ? [subjects[index - 1]?.end, run.start] : [run.end, subjects[index + 1]?.start];
  const own = dates.filter(({ at }) => at >= (from ?? 0) && at < (to ?? shape.length));
  return subjects.length > 1 && own.length > 0 ? own : dates;
}
