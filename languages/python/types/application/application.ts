// Goes through the files that a release reaches, again and again until nothing more is learnt, and lists their uses of it.
import type { ModuleResolver } from '../../../language.ts';
import type { Node, Syntax } from '../../../tree.ts';
import type { ReleaseMembers } from '../release/members.ts';
import type { Successors } from '../release/successors.ts';
import { evaluateInBody } from './evaluate.ts';
import { BodyFrame, type Checking, leastCertain } from './frame.ts';
import type { ReleaseUse } from './uses.ts';
import {
  type Certainty,
  type Held,
  leadsToRelease,
  type OwnFunction,
  type OwnScope,
  type Slots,
  unionOfHeld,
} from './values.ts';

/** The application's Python files. */
export interface ApplicationCode {
  packageName: string;
  resolver: ModuleResolver;
  isOfPackage(specifier: string): boolean;
  /** The files that import the package. */
  users: string[];
  importersOf(file: string): string[];
  textOf(file: string): string;
  syntaxOf(file: string): Syntax;
}

export interface ApplicationUses {
  uses: ReleaseUse[];
  files: string[];
  /** Those that are nested too deeply to be gone through. */
  tooDeep: string[];
}

/** A value crosses at least one function or file in each pass. */
const MOST_PASSES = 12;

class ApplicationCheck implements Checking {
  uses: ReleaseUse[] = [];
  readonly pending: Checking['pending'] = [];
  readonly awaited: Slots = new Map();
  readonly attributes: Slots = new Map();
  readonly packageName: string;
  readonly resolver: ModuleResolver;
  readonly isOfPackage: Checking['isOfPackage'];
  readonly #scopes = new Map<string, OwnScope>();
  readonly #made = new Map<Node, unknown>();
  readonly #tooDeep = new Set<string>();
  readonly #callers = new Map<OwnFunction, Certainty>();
  #hasNews = false;

  constructor(
    private readonly code: ApplicationCode,
    readonly members: ReleaseMembers,
    readonly successors?: Successors,
  ) {
    this.packageName = code.packageName;
    this.resolver = code.resolver;
    this.isOfPackage = code.isOfPackage;
  }

  scopeOf(file: string): OwnScope | undefined {
    return this.#scopes.get(file);
  }

  read(file: string): void {
    if (this.#scopes.has(file)) return;
    this.#scopes.set(file, { variables: new Map() });
    this.#hasNews = true;
  }

  once<Made>(node: Node, make: () => Made): Made {
    if (!this.#made.has(node)) this.#made.set(node, make());
    return this.#made.get(node) as Made;
  }

  store(slots: Slots, name: string, values: Held[]): void {
    const known = slots.get(name);
    const union = unionOfHeld(known ?? [], values);
    if (union === known) return;
    slots.set(name, union);
    this.#hasNews = true;
  }

  noteCall(own: OwnFunction, certainty: Certainty): void {
    const known = this.#callers.get(own);
    if (!known || leastCertain(known, certainty) === known) this.#callers.set(own, certainty);
  }

  run(files: string[]): ApplicationUses {
    for (const file of files) this.read(file);
    for (let pass = 0; this.#hasNews && pass < MOST_PASSES; pass += 1) {
      this.#hasNews = false;
      this.uses = [];
      for (const [file, scope] of this.#scopes) {
        this.#goThrough(file, scope);
        this.#readImporters(file, scope);
      }
      for (const [own, certainty] of this.#callers) {
        this.#hasNews ||= certainty !== (own.calledFrom ?? 'always');
        own.calledFrom = certainty;
      }
      this.#callers.clear();
    }
    return { uses: this.uses, files: [...this.#scopes.keys()], tooDeep: [...this.#tooDeep] };
  }

  #goThrough(file: string, scope: OwnScope): void {
    const text = this.code.textOf(file);
    try {
      new BodyFrame(this, file, text, scope, 'always', evaluateInBody).evaluate(this.code.syntaxOf(file).body);
      for (const { own, certainty } of this.pending) {
        const frame = new BodyFrame(
          this,
          file,
          text,
          own.scope,
          leastCertain(certainty, own.calledFrom ?? 'always'),
          evaluateInBody,
          own,
        );
        for (const { name } of own.node.parameters) frame.bind(name, own.passed.get(name) ?? []);
        frame.evaluate(own.node.body);
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#tooDeep.add(file);
    }
    this.pending.length = 0;
  }

  /** Those that mention a name through which the file offers something of the release. */
  #readImporters(file: string, { variables }: OwnScope): void {
    const unread = this.code.importersOf(file).filter((importer) => !this.#scopes.has(importer));
    if (unread.length === 0) return;
    const starred = (variables.get('*') ?? []).flatMap((from) =>
      from.kind === 'own-module' ? [...(this.#scopes.get(from.file)?.variables ?? [])] : [],
    );
    const offered = [...variables, ...starred].filter(
      ([name, values]) => /^\w+$/.test(name) && values.some((value) => leadsToRelease(value)),
    );
    if (offered.length === 0) return;
    const mention = new RegExp(String.raw`\b(?:${offered.map(([name]) => name).join('|')})\b|import \*`);
    for (const importer of unread) if (mention.test(this.code.textOf(importer))) this.read(importer);
  }
}

/** `files` are read from the start. Others are added as something of the release reaches them. */
export function usesOfRelease(
  code: ApplicationCode,
  files: string[],
  members: ReleaseMembers,
  successors?: Successors,
): ApplicationUses {
  return new ApplicationCheck(code, members, successors).run(files);
}
