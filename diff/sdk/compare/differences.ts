// Gathers differences into changes: one for each fact, however many types show it.
import type { Evidence, Replacement, Target } from '../../../schema/changespec.ts';
import type { Severity } from '../../../schema/vocabulary.ts';
import type { FoundChange } from '../../../specs/draft.ts';
import { severityRank } from '../../../specs/severity.ts';
import { truncate } from '../../../text/words.ts';
import { isObject, own } from '../../graph/resolve.ts';
import { modelsRefusing } from '../../notes/retirements/parameters.ts';
import { isDirectedRule, sdkRuleId, severityOfRule, wordsOfRule } from '../../rules/apply.ts';
import { type Direction, RULES, type RuleName } from '../../rules/table.ts';
import type { Surface } from '../package/surface.ts';
import { labelOf, type SdkPlace, targetAt } from './place.ts';

export interface SdkDifference {
  rule: RuleName;
  place: SdkPlace;
  kind: Target['kind'];
  /** The member of a union that came or went. */
  value?: string;
  before?: string;
  after?: string;
  replacement?: Replacement;
  /** Takes the place of the rule's words. */
  says?: string;
  /** The provider's own notice. */
  quote?: string;
  /** Lowers the rule's severity, where the evidence is weak or the fact follows from another. */
  atMost?: Severity;
}

const MAX_QUOTE = 300;

/** A type that is both sent and received takes the stronger severity, and has no direction if both matter. */
function judge(
  { rule, kind }: SdkDifference,
  directions: Direction[],
): { id: string; severity: Severity; direction?: Direction } {
  const severityIn = (direction: Direction) => severityOfRule(rule, direction);
  const [first = 'response', second] = (['response', 'request'] as const)
    .filter((direction) => directions.includes(direction))
    .sort((a, b) => severityRank(severityIn(a)) - severityRank(severityIn(b)));
  const hasDirection = isDirectedRule(rule) && kind !== 'parameter' && (!second || severityIn(second) === 'info');
  return { id: sdkRuleId(rule, first), severity: severityIn(first), ...(hasDirection && { direction: first }) };
}

function summaryOf(difference: SdkDifference): string {
  const { rule, place, value, replacement, says, quote } = difference;
  const each = replacement?.cardinality === 'many' ? ', one for each item' : '';
  const whereabouts =
    replacement && RULES[rule].action === 'removed' && `is gone, and is now at \`${replacement.path}\`${each}`;
  const words =
    says ?? (whereabouts || wordsOfRule(rule, (gap) => `\`${(gap !== 'detail' && difference[gap]) || value}\``));
  const isResult = place.call?.at === place.path.length && place.call.parameter === undefined;
  const module =
    place.module && place.path.length > 0 && !says?.includes(place.module) ? ` in \`${place.module}\`` : '';
  const subject = `${isResult ? 'The result of ' : ''}\`${labelOf(place)}\`${module}`;
  return `${subject} ${words}${quote ? `: ${truncate(quote, MAX_QUOTE)}` : '.'}`;
}

export class SdkDifferences {
  readonly #facts = new Map<string, SdkDifference[]>();

  constructor(
    readonly old: Surface,
    readonly next: Surface,
  ) {}

  add(difference: SdkDifference): void {
    const { rule, place, value, kind } = difference;
    const [surface, declaration] = RULES[rule].action === 'added' ? [this.next, place.next] : [this.old, place.old];
    const location = (declaration && surface.locations.get(declaration)) ?? labelOf(place);
    const { name, within, member } = targetAt(place, kind, value);
    const key = JSON.stringify([rule, location, name, within, member, difference.after]);
    const seen = this.#facts.get(key);
    if (seen) seen.push(difference);
    else this.#facts.set(key, [difference]);
  }

  changes(): FoundChange[] {
    return [...this.#facts.values()].flatMap((differences) => this.#merge(differences));
  }

  /** The owner that declares the member, then those that inherit it, then instances of generics. */
  #ordered(owners: string[], declaration: SdkPlace['old']): string[] {
    const { graph, locations } = this.old;
    const positionOf = (part?: SdkPlace['old']) => /^(.*):(\d+)$/.exec((part && locations.get(part)) ?? '') ?? [];
    const [, file, line] = positionOf(declaration);
    const rank = (owner: string) => {
      const definition = own(graph.types, owner);
      const [, ownFile, ownLine] = positionOf(definition);
      const linesAbove = file !== undefined && ownFile === file ? Number(line) - Number(ownLine) : -1;
      const inherits = definition && isObject(definition) && definition.extends?.some((base) => owners.includes(base));
      return (owner.includes('<') ? 4 : 0) + (inherits ? 2 : 0) + (linesAbove < 0 ? 1 : 1 - 1 / (1 + linesAbove));
    };
    return owners.length === 1 ? owners : owners.toSorted((a, b) => rank(a) - rank(b));
  }

  #merge(differences: SdkDifference[]): FoundChange[] {
    const named = differences.flatMap(({ place }) => [place.owner ?? [], place.alsoOwnedBy ?? []].flat());
    // These stay in the order of the walk: the package's own name, or the type that the union is named after.
    const isExport = differences.some(({ place }) => place.module);
    const owners =
      isExport || differences[0]?.kind === 'value'
        ? [...new Set(named)]
        : this.#ordered([...new Set(named)], differences[0]?.place.old);
    const [first] = differences.toSorted(
      (a, b) => owners.indexOf(a.place.owner ?? '') - owners.indexOf(b.place.owner ?? ''),
    );
    if (!first) return [];
    const { place, kind, value, before, after, replacement, atMost = 'breaking' } = first;
    const { id, severity, direction } = judge(
      first,
      differences.flatMap(({ place }) => place.directions),
    );
    const { action } = RULES[first.rule];
    const target = targetAt(place, kind, value);
    const isData = kind !== 'symbol' && kind !== 'parameter';
    const wire = isData && target.kind !== 'symbol' && differences.some(({ place }) => place.wire);
    const refusal = first.rule === 'deprecated' ? modelsRefusing(target.name ?? '', first.quote ?? '') : undefined;
    return [
      {
        rule: id,
        severity: refusal ? 'risky' : severityRank(atMost) > severityRank(severity) ? atMost : severity,
        action: replacement && action === 'removed' ? 'moved' : action,
        target: { ...target, ...refusal, ...(owners.length > 0 && { owners }), ...(direction && { direction }) },
        summary: summaryOf(first),
        layer: wire ? 'wire' : 'sdk',
        ...(before && { before }),
        ...(after && { after }),
        ...(replacement && { replacement }),
        evidence: this.#evidence(first),
      },
    ];
  }

  #evidence({ place, quote }: SdkDifference): Evidence[] {
    return (['old', 'new'] as const).map((side) => {
      const [surface, declaration] = side === 'old' ? [this.old, place.old] : [this.next, place.next];
      const location = (declaration && surface.locations.get(declaration)) ?? `${surface.facts.manifest}:1`;
      const companion = surface.companions?.findLast(({ folder }) => location.startsWith(folder));
      const { sha256 } = companion ?? surface;
      const pointer = location.slice(companion?.folder.length);
      return { sha256, pointer, side, ...(quote && side === 'new' && { quote: truncate(quote, MAX_QUOTE) }) };
    });
  }
}
