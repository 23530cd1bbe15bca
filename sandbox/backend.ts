/** What runs: Node itself, Python, or any other program, such as one of the repository's checks. */
export type SandboxRuntime = 'node' | 'other';

type BackendName = 'bubblewrap' | 'sandbox-exec' | 'unshare' | 'node-permissions' | 'none';

/** What a sandbox keeps from the code that it runs. */
export interface Isolation {
  name: BackendName;
  /** For the report. */
  description: string;
  files: boolean;
  network: boolean;
  /** The kernel enforces both, so it holds against hostile code too. */
  operatingSystem: boolean;
}

export interface ViewEntry {
  path: string;
  folder: boolean;
}

/** The files that a child sees. Every path is real, and parents come before their children. */
export interface FileView {
  shared: (ViewEntry & { writable: boolean })[];
  /** Symbolic links on the way to shared paths, such as /bin on a merged /usr. */
  links: { path: string; target: string }[];
  /** Secrets inside shared folders. */
  hidden: ViewEntry[];
}

export interface SandboxLaunch {
  argv: string[];
  cwd: string;
  view: FileView;
  /** A private folder on the host, removed after the run. It holds an empty folder `scratch` and an empty file `empty`. */
  workspace: string;
  scratchBytes: number;
}

export interface Backend {
  isolation: Isolation;
  supports(runtime: SandboxRuntime): boolean;
  /** Where the child finds its scratch folder, if that is not the workspace's own. */
  scratch?: string;
  /** The command that runs `launch.argv` inside. */
  wrap(launch: SandboxLaunch): string[];
}
