// What a language's type checker is asked, and what it answers. It compares one application with two releases of a
// package, and runs none of the application's code.
import type { FileSource } from '../checkout/files.ts';
import type { Upstreams } from '../net/upstreams.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Dependencies } from './packages.ts';
import type { Place } from './places.ts';
import type { CodeFix, FixRequest } from './rewriting/fix.ts';

/** Two releases of a package. */
export interface PackageUpgrade {
  name: string;
  from: string;
  to: string;
}

export interface TypeCheckRequest {
  root: string;
  source: FileSource;
  inventory: Dependencies;
  spec: ChangeSpec;
  upgrade: PackageUpgrade;
  /** The files of this language that the upgrade applies to. The checker picks those that the package reaches. */
  files: string[];
  /** Tests are not checked, whatever they import. */
  isTest(file: string): boolean;
  cacheFolder: string;
  upstreams: Upstreams;
  /** Where a virtual environment is, when `root` is a copy without one. */
  installedIn?: string;
  /** The archive of a release: the very one that the spec cites, which may be a local folder's, or else the registry's. */
  releaseBytes(side: 'old' | 'new'): Promise<Uint8Array>;
  /** For a checker that has to load a release to see what it exposes. It may refuse. */
  openSandbox(): Promise<Sandbox>;
}

/** An error that the code has with the new release and does not have with the old one. */
export interface TypeBreak extends Place {
  /** One sentence. */
  message: string;
  /** The export, member or keyword at fault. It ties the error to a change of the spec. */
  name?: string;
  /** The names that the checker offers in its place, the likeliest first. */
  suggestions?: string[];
  /** The break behind which this line lies, such as the removed member that its value came from. */
  behind?: Place;
  /** The checker cannot tell whether the code breaks here, so the site is undecided and does not fail. */
  isDoubt?: boolean;
  /** A doubt that a break had hidden until a patch mended it. It says nothing against that patch. */
  isUncovered?: boolean;
}

export interface TypeFindings {
  breaks: TypeBreak[];
  /** The files that were compared on both sides. */
  checked: string[];
  /** Why there may be more breaks, a sentence each. With any, the code cannot be cleared. */
  unchecked: string[];
}

/** What one release declares for a name. */
export interface Declared {
  /** The declaration as it is written, shortened if it is long. */
  text: string;
  /** `FILE:LINE` in the package. */
  pointer: string;
  documentation?: string;
  /** The note of a deprecation, which may be empty. */
  deprecated?: string;
}

/** Where the new release lacks the name, `new` is the type or module that used to have it. */
export type SiteDeclarations = Partial<Record<'old' | 'new', Declared>>;

/** What a call is given, what the code does with its result, or whether it waits for that. */
export type CallPart = 'arguments' | 'result' | 'await';

export interface TypeComparison {
  /**
   * `overlay` has patched texts by file, which the new side reads in place of the repository's. The old side keeps
   * the original texts, so an error that the code already had is not a break, even on a line that the patch has moved.
   */
  check(overlay?: ReadonlyMap<string, string>): Promise<TypeFindings>;
  /** For the name at a place in the original text. */
  declarationsAt(place: Place): Promise<SiteDeclarations>;
  /** Of a patched copy: the name at a place is new, so the original's declarations say nothing of it. */
  isWrittenByPatch?(place: Place): boolean;
  /** Whether a part of the call at a place was written for the new release. With `overlay`, in its texts. */
  isWrittenForNew?(place: Place, part: CallPart, overlay?: ReadonlyMap<string, string>): Promise<boolean>;
  /**
   * Whether the new release declares a name that the original text uses on a line, on the very value it is used on.
   * A name that `isSent` must stand there as an option.
   */
  stillDeclares?(place: Place, name: string, isSent?: boolean): Promise<boolean>;
  /** Candidates for one of the breaks. Only another `check` shows whether they are right. */
  fixesFor(request: FixRequest): Promise<CodeFix[]>;
}

export interface TypeChecker {
  /** Throws a `HeadwaterError` where a release cannot be had. The comparison holds no process, so it needs no closing. */
  compare(request: TypeCheckRequest): Promise<TypeComparison>;
}

export interface UpgradeCheck extends Pick<TypeCheckRequest, 'upgrade' | 'files'> {
  /** Downloads the two releases. */
  open(): Promise<TypeComparison>;
}
