// Checks JavaScript and TypeScript against two releases of an npm package, with nothing installed and nothing run.
import semver from 'semver';
import { HeadwaterError } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import { plural } from '../../../text/words.ts';
import { lineAt, offsetOf } from '../../code-text.ts';
import { packageAt } from '../../packages.ts';
import type { Place } from '../../places.ts';
import type { CodeFix, FixRequest } from '../../rewriting/fix.ts';
import { rememberingLast } from '../../rewriting/overlays.ts';
import type {
  CallPart,
  SiteDeclarations,
  TypeChecker,
  TypeCheckRequest,
  TypeComparison,
  TypeFindings,
} from '../../type-check.ts';
import { computedImportsOf } from '../computed-imports.ts';
import { packageSpecifier } from '../imports.ts';
import { ApplicationFiles } from './application/files.ts';
import { type ParsedFiles, type ProgramInput, programsWith } from './application/program.ts';
import { filesReached, type PackageUse, type ReachedFiles } from './application/reach.ts';
import { compareProblems, type ProblemsCompared } from './breaks.ts';
import { isWrittenForNewRelease } from './comparison/mended.ts';
import type { BothSides } from './comparison/sides.ts';
import { declarationOf, isDeclaredOnLine } from './declarations.ts';
import { Footprints } from './releases/footprint.ts';
import { PackageFolders } from './releases/package-folders.ts';
import { type PackageSupply, splitSpecifier, UpgradeSide } from './releases/side.ts';
import { ReleaseStore } from './releases/store.ts';
import { nodeAt } from './rules/compiler-errors.ts';
import { Inspection } from './rules/inspection.ts';

type Which = 'old' | 'new';

interface Compared {
  old: Inspection;
  next: Inspection;
  problems: ProblemsCompared;
  checked: string[];
}

const MOST_NAMED = 3;

function firstFew(uses: string[]): string {
  const distinct = [...new Set(uses)];
  const more = distinct.length > MOST_NAMED ? ` and ${plural(distinct.length - MOST_NAMED, 'other use')}` : '';
  return distinct.slice(0, MOST_NAMED).join(', ') + more;
}

function useOf({ upgrade, inventory, files, source, isTest }: TypeCheckRequest): PackageUse {
  const copies = inventory.packages.filter(({ ecosystem, name }) => ecosystem === 'npm' && name === upgrade.name);
  const names = [...new Set([upgrade.name, ...copies.flatMap(({ alias }) => alias ?? [])])];
  const upgraded = new Set(files);
  const existing = new Set(source.paths);
  return {
    names,
    counts: (file) => !isTest(file),
    subpathOf(file, specifier) {
      const { name, subpath } = splitSpecifier(packageSpecifier(specifier));
      if (!names.includes(name) || /^(?:node|jsr):/.test(specifier)) return undefined;
      if (existing.has(file) && !upgraded.has(file)) return undefined;
      // An import such as `npm:acme@3` names its own release.
      const range = /(?<=[^/:])@([^/?]+)/.exec(specifier)?.[1];
      const isOther = range && ![upgrade.from, upgrade.to].some((version) => semver.satisfies(version, range));
      return isOther ? undefined : subpath;
    },
  };
}

class NpmComparison implements TypeComparison {
  readonly #files: ApplicationFiles;
  readonly #use: PackageUse;
  readonly #supply: PackageSupply & { footprints: Footprints };
  readonly #parsed: ParsedFiles = new Map();
  readonly #reached;
  #sides?: Promise<Record<Which, Inspection>>;

  constructor(private readonly request: TypeCheckRequest) {
    const { root, source, inventory, cacheFolder, upstreams } = request;
    this.#files = new ApplicationFiles(root, source);
    this.#use = useOf(request);
    this.#reached = filesReached(this.#files, this.#use);
    const [first = ''] = this.#reached.checked.filter((file) => request.files.includes(file));
    const folders = new PackageFolders();
    this.#supply = {
      store: new ReleaseStore(cacheFolder, upstreams.npm),
      folders,
      footprints: new Footprints(cacheFolder, folders),
      installed: (name) => packageAt(inventory, 'npm', name, first),
    };
  }

  readonly #compared = rememberingLast(async (overlay): Promise<Compared | undefined> => {
    const files = overlay.size > 0 ? this.#files.with(overlay) : this.#files;
    const reached = files === this.#files ? this.#reached : filesReached(files, this.#use);
    if (reached.checked.length === 0) return undefined;
    const { old, new: unpatched } = await this.#bothSides();
    const next = files === this.#files ? unpatched : await this.#inspect(unpatched.context.side, files, reached);
    const original = overlay.size > 0 ? await this.#compared() : undefined;
    return { old, next, problems: compareProblems(old, next, original?.problems), checked: reached.checked };
  });

  async check(overlay?: ReadonlyMap<string, string>): Promise<TypeFindings> {
    const compared = await this.#compared(overlay);
    const computed = this.#computedImports(overlay);
    if (!compared) return { breaks: [], checked: [], unchecked: computed };
    const { breaks, unchecked } = this.#withLimits(compared.problems, compared);
    return { breaks, unchecked: [...unchecked, ...computed], checked: compared.checked };
  }

  async fixesFor(request: FixRequest): Promise<CodeFix[]> {
    const [compared, { scriptFixes }] = await Promise.all([
      this.#compared(request.overlay),
      import('./fixes/fixes.ts'),
    ]);
    if (!compared) return [];
    const [old, next] = [compared.old.context, compared.next.context];
    const inspectAlone = (file: string, text: string) => {
      const files = this.#files.with(new Map([[file, text]]));
      return this.#inspect(next.side, files, { checked: [file], loaded: new Set([file]), carried: new Map() });
    };
    return scriptFixes(request, { old, next, inspectAlone });
  }

  async declarationsAt({ file, line, column }: Place): Promise<SiteDeclarations> {
    if (!this.#reached.checked.includes(file)) return {};
    const name = nodeAt(this.#files.parse(file), offsetOf(this.#files.text(file), line, column));
    const { old, new: next } = await this.#bothSides();
    return name.parent ? { old: declarationOf(name, old.context), new: declarationOf(name, next.context) } : {};
  }

  async stillDeclares({ file, line }: Place, name: string, isSent = false): Promise<boolean> {
    if (!this.#reached.checked.includes(file)) return false;
    return isDeclaredOnLine(this.#files.parse(file), { line, name, isSent }, (await this.#bothSides()).new.context);
  }

  async isWrittenForNew({ file, line, column }: Place, part: CallPart, overlay?: ReadonlyMap<string, string>) {
    const sides = await this.#withSameText(overlay);
    if (!sides?.checked.includes(file)) return false;
    const { files } = sides.next.context;
    return isWrittenForNewRelease(nodeAt(files.parse(file), offsetOf(files.text(file), line, column)), part, sides);
  }

  /** As `#compared`, but the old side has the patched texts too. */
  readonly #withSameText = rememberingLast(async (overlay) => {
    const compared = await this.#compared(overlay);
    if (!compared || overlay.size === 0) return compared;
    const { files } = compared.next.context;
    return { ...compared, old: await this.#inspect(compared.old.context.side, files, filesReached(files, this.#use)) };
  });

  #bothSides(): Promise<Record<Which, Inspection>> {
    this.#sides ??= (async () => {
      const [old, next] = await Promise.all([this.#side('old'), this.#side('new')]);
      const input = this.#inputFor(this.#files, this.#reached);
      const programWith = await programsWith([old, next], input);
      return { old: new Inspection(programWith(old), old, input), new: new Inspection(programWith(next), next, input) };
    })();
    return this.#sides;
  }

  async #side(which: Which): Promise<UpgradeSide> {
    const { spec, releaseBytes } = this.request;
    const cited = spec.provenance.artifacts.find(({ role, side }) => role === 'package' && side === which);
    const hash = cited?.sha256 ?? sha256(await releaseBytes(which));
    return new UpgradeSide(await this.#supply.store.open(hash, () => releaseBytes(which)), this.#supply);
  }

  #inputFor(files: ApplicationFiles, reached: ReachedFiles): ProgramInput {
    return { ...this.#supply, files, reached, use: this.#use, parsed: this.#parsed };
  }

  async #inspect(side: UpgradeSide, files: ApplicationFiles, reached: ReachedFiles): Promise<Inspection> {
    const input = this.#inputFor(files, reached);
    const { old, new: next } = await this.#bothSides();
    const programWith = await programsWith([old.context.side, next.context.side], input);
    return new Inspection(programWith(side), side, input);
  }

  #computedImports(overlay?: ReadonlyMap<string, string>): string[] {
    const places = this.request.files.flatMap((path) => {
      const text = overlay?.get(path) ?? this.#files.text(path);
      const offsets = this.#use.names.flatMap((name) => computedImportsOf(text, name));
      return offsets.map((offset) => `${path}:${lineAt(text, offset)}`);
    });
    const { name } = this.request.upgrade;
    return places.length > 0
      ? [`The code may load ${name} by a computed name at ${firstFew(places)}. Its use of that was not checked.`]
      : [];
  }

  /** Says what the releases did not show. A name may seem to be gone only because its package is not at hand. */
  #withLimits({ breaks, unseen }: ProblemsCompared, { old, next }: BothSides): Omit<TypeFindings, 'checked'> {
    const { name, from, to } = this.request.upgrade;
    const needs = ({ context: { side } }: Inspection, version: string) =>
      side.lacking.size > 0 &&
      `The types of ${name} ${version} need ${[...side.lacking].sort().join(', ')}, which could not be downloaded.`;
    const open = unseen.filter((use) => !breaks.some(({ file, line }) => file === use.file && line === use.line));
    const places = open.map((each) => `\`${each.name}\` at ${each.file}:${each.line}`);
    const unchecked = [
      needs(next, to) || needs(old, from),
      places.length > 0 && `${name} ${to} has no types for ${firstFew(places)}.`,
    ];
    return {
      breaks: next.context.side.lacking.size > 0 ? breaks.map((each) => ({ ...each, isDoubt: true })) : breaks,
      unchecked: unchecked.filter((why) => why !== false),
    };
  }
}

/** The compiler recurses, and overflows the stack on absurdly nested code. */
function refuseOverflow(error: unknown): never {
  throw error instanceof RangeError ? new HeadwaterError('input', 'The code is nested too deeply to compile.') : error;
}

export const javascriptTypeChecker: TypeChecker = {
  async compare(request) {
    const comparison = await Promise.resolve()
      .then(() => new NpmComparison(request))
      .catch(refuseOverflow);
    return {
      check: (overlay) => comparison.check(overlay).catch(refuseOverflow),
      fixesFor: (request) => comparison.fixesFor(request).catch(refuseOverflow),
      stillDeclares: (...question) => comparison.stillDeclares(...question).catch(refuseOverflow),
      isWrittenForNew: (...question) => comparison.isWrittenForNew(...question).catch(refuseOverflow),
      declarationsAt: (place) => comparison.declarationsAt(place).catch(refuseOverflow),
    };
  },
};
