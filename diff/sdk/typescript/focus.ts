// Reads a release for one application. Most of an SDK is the parameters and results of methods that it never calls.
import type { Member, TypeRef } from '../../../schema/type-graph.ts';

/** Code gets at a type, a function or a holder, such as a class or a resource, only by spelling its name. */
export type MemberRole = 'type' | 'function' | 'holder' | 'data';

/**
 * What the code can reach is read first and in full, so the names that its types are given do not depend on the rest.
 * Of the rest, an outline has only the holders and the names in them: enough to tell where a method has gone.
 */
export class Focus {
  /** The words that led somewhere. They are all that is needed to give the same names to the same types again. */
  readonly followed = new Set<string>();
  /** The reading holds for any code that has none of these words. */
  readonly passedOver = new Set<string>();
  /** The members whose types were not read. */
  readonly outlined = new Set<Member>();
  readonly #postponed: (() => void)[] = [];
  #isPastReach = false;

  /** `words` are those of the application's code. */
  constructor(
    private readonly words: ReadonlySet<string>,
    private readonly rest: 'outline' | 'full',
  ) {}

  /** Whether the code has each word of a name, an import specifier or an event type. */
  isSpelled(text: string): boolean {
    const words = text.match(/[\w$]+/g) ?? [];
    const lacking = words.find((word) => !this.words.has(word));
    if (this.#isPastReach) return lacking === undefined;
    if (lacking !== undefined) this.passedOver.add(lacking);
    else for (const word of words) this.followed.add(word);
    return lacking === undefined;
  }

  /** Whether an exported type that the code does not reach is left out altogether. */
  get dropsTypes(): boolean {
    return this.rest === 'outline';
  }

  /** Gives the member its type: now, after all that is in reach, or only in outline. */
  settle(member: Member, role: MemberRole, isReached: boolean, read: () => TypeRef): void {
    const fill = () => {
      member.type = read();
    };
    const isWanted = this.rest === 'full' || role === 'holder';
    if (this.#isPastReach ? isWanted : isReached) fill();
    else if (isWanted) this.#postponed.push(fill);
    else {
      // A call is kept, for the operation that it sends.
      if (role === 'function') member.type = { members: {}, calls: [{ parameters: [], returns: 'unknown' }] };
      this.outlined.add(member);
    }
  }

  /** Call it once all that the code can reach has been read. */
  readRest(): void {
    this.#isPastReach = true;
    for (const fill of this.#postponed.splice(0)) fill();
  }
}
