// What a pattern needs to know of a change, in no particular language.
import { membersNamed, objectsOf, own, variantsOf } from '../../diff/graph/resolve.ts';
import { holderOf, keysOf, membersAlong } from '../../repair/obstacles.ts';
import { withLastSuccessor } from '../../repair/respelling.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Member, TypeGraph } from '../../schema/type-graph.ts';
import { camelCase } from '../../text/names.ts';
import type { Contract } from '../../verify/payloads/contract.ts';
import { nounOf } from '../../verify/payloads/scalars.ts';
import type { PlannedSite } from '../../verify/run/plan.ts';
import type { Edit } from './edits.ts';

/** With no `key`, the first item of a list. Where the new types are not at hand, every step may be missing. */
export interface Step {
  key?: string;
  optional: boolean;
  nullable: boolean;
}

/** A site whose change says where its target went. Names are spelled as the code spells them. */
export interface Move {
  site: PlannedSite;
  name: string;
  /** The replacement as the spec has it: a path, a name or a value. */
  to: string;
  steps: Step[];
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

/** A spec's text becomes code, so only what can be nothing but a name or a plain value is taken. */
const PATH = /^[A-Za-z_][\w-]*(\.[A-Za-z_][\w-]*|\[0?\])*$/;
const VALUE = /^[\w.:/@+ -]+$/;

export const isIdentifier = (name: string) => /^[A-Za-z_]\w*$/.test(name);

export const isNullable = ({ was }: Move) =>
  was?.variants.some(({ type }) => type === 'null' || type === 'unknown') ?? true;

function stepsAlong(path: string, graph: TypeGraph | undefined, owner: string): Step[] {
  const keys = keysOf(path);
  return membersAlong(graph, owner, keys).map((members, at) => {
    const variants = graph ? variantsOf(graph, { union: members.map(({ type }) => type) }) : [];
    return {
      key: keys[at],
      optional: members.length === 0 || members.some(({ optional }) => optional),
      nullable: members.length === 0 || variants.some(({ type }) => type === 'null'),
    };
  });
}

/** What a removed Python module had is often exported by the package above it. */
function moveToPackage(site: PlannedSite, text: string, next: TypeGraph | undefined): Move | undefined {
  const name = text.slice(site.name.start, site.name.end);
  const to = name.split('.').slice(0, -1).join('.');
  const home = next && site.language === 'python' && PATH.test(to) && own(next.modules, to);
  if (!home) return undefined;
  const exports = objectsOf(next, home).flatMap(({ type }) => Object.keys(type.members));
  return { site, name, to, steps: [], noun: 'module', exports };
}

export function moveOf(site: PlannedSite, text: string, spec: ChangeSpec, contract: Contract): Move | undefined {
  const { old, next } = contract;
  const { target, replacement } = withLastSuccessor(site.change, spec);
  if (!replacement && site.kind === 'import') return moveToPackage(site, text, next);
  if (!replacement || !target.name) return undefined;
  const isValue = target.kind === 'value';
  if (!(isValue ? VALUE : PATH).test(replacement.path) || !(isValue ? VALUE : PATH).test(target.name)) return undefined;
  const owner = site.why.owner ?? target.owners?.[0] ?? '';
  // An SDK may spell in camel case what the wire spells in snake case.
  const isRespelled =
    target.name !== camelCase(target.name) && text.startsWith(camelCase(target.name), site.name.start);
  const spelled = (key: string) => (isRespelled ? camelCase(key) : key);
  const [member] = membersNamed(old, { ref: owner }, target.name);
  const noun = nounOf(owner);
  return {
    site,
    name: spelled(target.name),
    to: replacement.path,
    steps: stepsAlong(replacement.path, next, owner).map((step) => ({ ...step, key: step.key && spelled(step.key) })),
    noun: isIdentifier(noun) && !RESERVED.test(noun) ? noun : 'payload',
    was: member && { ...member, variants: variantsOf(old, member.type) },
  };
}

/** Words of either language that are also likely names of a provider's types and members. */
export const RESERVED =
  /^(async|await|case|class|def|default|del|delete|enum|export|from|function|global|import|in|interface|is|lambda|new|package|pass|private|public|return|static|switch|with|yield)$/;

export function sinceOf({ provider, appliesTo, to }: ChangeSpec): string {
  const version = appliesTo?.apiVersion?.to ?? to;
  return VALUE.test(version) && !version.includes('/') ? `${provider} ${version}` : provider;
}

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
