// What a pattern needs to know of a change, in no particular language.
import type { variantsOf } from '../../diff/graph/resolve.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Member } from '../../schema/type-graph.ts';
import type { SiteKind, Span } from '../places.ts';
import type { Edit } from './edits.ts';

/** With no `key`, the first item of a list. Where the new types are not at hand, every step may be missing. */
export interface PathStep {
  key?: string;
  optional: boolean;
  nullable: boolean;
}

/** What a pattern needs to know of the place that it rewrites. */
export interface MovedSite {
  kind: SiteKind;
  changeId: string;
  change: Change;
  /** The member's name, without quotes. */
  name: Span;
  /** The innermost statement around it. */
  statement: Span;
  /** What is read from or called. */
  object?: Span;
  why: { origin: { kind: string } };
}

/** A site whose change says where its target went. Names are spelled as the code spells them. */
export interface Move {
  site: MovedSite;
  name: string;
  /** The replacement as the spec has it: a path, a name or a value. */
  to: string;
  steps: PathStep[];
  /** Only the new shape can arrive, so a read need not try the old place. */
  isPast?: boolean;
  /** The call leaves `name` out, and `to` is the JSON of the value that it must now pass. */
  isDefault?: boolean;
  /** A word for the object that had the member. */
  noun: string;
  /** The member as it was, with the alternatives of its type. */
  was?: Member & { variants: ReturnType<typeof variantsOf> };
  /** Where `to` is a package that takes a module's place: the names that it has. */
  exports?: string[];
}

export interface SourceText {
  file: string;
  text: string;
  provider: string;
  /** As in `acme 2.0.0`, for comments. */
  since: string;
}

export interface Rewrite {
  edits: Edit[];
  /** The moves that the edits take care of. */
  done: Move[];
}

export const isIdentifier = (name: string) => /^[A-Za-z_]\w*$/.test(name);

export const wasNullable = ({ was }: Move) =>
  was?.variants.some(({ type }) => type === 'null' || type === 'unknown') ?? true;

/** Words of either language that are also likely names of a provider's types and members. */
export const RESERVED =
  /^(async|await|case|class|def|default|del|delete|enum|export|from|function|global|import|in|interface|is|lambda|new|package|pass|private|public|return|static|switch|with|yield)$/;

/** The comment on a function that reads a member from either place. */
export function accessorComment({ name, to }: Move, { since }: SourceText): string {
  return `As of ${since}, \`${name}\` is at \`${to}\`.`;
}

/** Whether a key that is not written out is a constant. A variable may hold other names than the one that moved. */
export function isFixedKey(key: string, { name }: Move, text: string): boolean {
  const isName = new RegExp(`^(['"\`])${name}\\1( as \\w+)?;?\\s*($|//|#)`);
  if (isName.test(key)) return true;
  const variable = /^(?:\w+\.)*(\w+)$/.exec(key)?.[1] ?? '';
  const values = [...text.matchAll(new RegExp(`\\b${variable}(?:: *\\w+)? *=(?!=) *(.*)`, 'g'))];
  if (values.length === 0 || !variable) return /^[A-Z][A-Z\d_]+$/.test(variable);
  return values.every(([, value = '']) => isName.test(value));
}

/** The variable that a value which is sent goes into, where its statement assigns one. */
export function holderOf({ kind, change, statement, name }: MovedSite, text: string): string | undefined {
  if (kind !== 'value' || change.target.direction === 'response') return undefined;
  return /^[\w. ]*?([\w.]+)(?:: [^=]+)? *= *(?!(?:await )?[\w.]+\()[^ =]/.exec(
    text.slice(statement.start, name.start),
  )?.[1];
}

/** Where the file compares the variable that holds a value which is sent with that value. */
export function echoesOf({ name, site }: Move, moves: Move[], text: string): number[] {
  const holder = holderOf(site, text);
  const first = moves.find((move) => move.name === name && holderOf(move.site, text) === holder);
  if (!holder || first?.site !== site) return [];
  const isHeld = new RegExp(`(?<![\\w.])${holder}\\b`);
  const offsets = [...text.matchAll(new RegExp(`(['"])${name.replace(/[.+]/g, '\\$&')}\\1`, 'g'))];
  return offsets
    .map(({ index }) => index + 1)
    .filter((at) => isHeld.test(subjectAt(text, at)) && !moves.some((move) => move.site.name.start === at));
}

/** The line that says what a literal is compared with: its own, or that of its `switch` or `match`. */
function subjectAt(text: string, offset: number): string {
  const lines = text.slice(0, `${text}\n`.indexOf('\n', offset)).split('\n');
  const isCase = /^\s*case\b/.test(lines.at(-1) ?? '');
  return lines.findLast((line) => !isCase || /^\s*(switch|match)\b/.test(line)) ?? '';
}

/** Where a name or a value is written inside a string, such as a key, a model's id or a URL's query. */
export function inString({ site, name, to, steps }: Move, text: string): Edit[] | undefined {
  const written = text.slice(site.name.start, site.name.end);
  if (site.kind === 'value') return written === name ? [{ ...site.name, text: to }] : undefined;
  const at = ['?', '&'].map((mark) => written.indexOf(`${mark}${name}=`)).find((index) => index >= 0);
  if (at === undefined || steps.length > 1) return undefined;
  const start = site.name.start + at + 1;
  return [{ start, end: start + name.length, text: to }];
}
