// The part of the language's, the browser's and Node's declarations that some code can reach. Reading all 5 MB of them
// would take longer than the rest of a small check.
//
// Code reaches a type by naming it, or by naming a member that leads to it. Any other type is left out, and the
// compiler takes it for `any`. Both sides of an upgrade get the same excerpt, so that cannot make a new error.

/** One statement of a declaration file. */
export interface GlobalDeclaration {
  /** It is kept if any of these is wanted. With none, it is kept whenever its module or namespace is. */
  names: string[];
  /** The whole statement, or what comes before the braces of one that has a `body`. */
  text: string;
  /** The names and modules that it refers to, outside `body`. */
  needs?: string[];
  body?: GlobalDeclaration[];
  /** For a member of a type, which is wanted only if the application writes its name: what stands for it otherwise. */
  stub?: string;
}

export interface WordsInUse {
  /** Those of the application, which may name a declaration or a member. */
  written: ReadonlySet<string>;
  /** The types and modules that the packages refer to. */
  referenced: Iterable<string>;
}

export function globalsReachedBy(all: GlobalDeclaration[], { written, referenced }: WordsInUse): string {
  const wanted = new Set([...written, ...referenced]);
  const kept = new Set<GlobalDeclaration>();
  const waiting = new Map<string, GlobalDeclaration[]>();
  const ready: GlobalDeclaration[] = [];

  function offer(declaration: GlobalDeclaration): void {
    const { names, stub } = declaration;
    if (names.length === 0 || names.some((name) => (stub ? written : wanted).has(name))) ready.push(declaration);
    else if (!stub) for (const name of names) waiting.set(name, [...(waiting.get(name) ?? []), declaration]);
  }

  function want(name: string): void {
    if (wanted.has(name)) return;
    wanted.add(name);
    ready.push(...(waiting.get(name) ?? []));
  }

  all.forEach(offer);
  for (const declaration of ready) {
    if (kept.has(declaration)) continue;
    kept.add(declaration);
    declaration.needs?.forEach(want);
    declaration.body?.forEach(offer);
  }

  function textOf(declaration: GlobalDeclaration): string {
    const { text, body, stub = '' } = declaration;
    if (!kept.has(declaration)) return stub;
    return body ? `${text}{\n${body.map(textOf).join('')}}\n` : `${text}\n`;
  }
  return all.map(textOf).join('');
}
