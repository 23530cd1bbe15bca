// What a repository uses, as plain data.

import type { InstalledPackage } from '../languages/packages.ts';
import type { UnparsedCode } from '../languages/unparsed-code.ts';
import type { WrittenAt } from '../scan/outline/constants.ts';
import type { WrittenVersion } from '../scan/outline/version-form.ts';
import type { Ecosystem, Provider } from '../schema/provider.ts';

export interface Inventory {
  /** Every package that a manifest names, and every catalog SDK that a lockfile holds for another package's sake. */
  packages: InstalledPackage[];
  hosts: HostUse[];
  credentials: CredentialUse[];
  pins: VersionPin[];
  /** SDK clients that are made with no API version, for providers that have versions. */
  unpinnedClients: ClientUse[];
  webhooks: WebhookUse[];
  /** The packages that the code imports, declared or not, and its settings such as `ACME_API_KEY`. */
  mentions: string[];
  /** Code in other languages, which may use a provider too. */
  unparsed: UnparsedCode[];
  /** The catalog's entries for the providers in use, in the order of their ids. */
  providers: Provider[];
  /** The ids of all the catalog's providers: those that were looked for. */
  catalogued: string[];
  /** Manifests that could not be read. With any, a package's absence is not certain. */
  unread: string[];
  /** Those, and the lockfiles that could not be read. */
  unusable: string[];
  /** Why a manifest or a lockfile could not be used. */
  warnings: string[];
}

export interface FileLine {
  file: string;
  line: number;
}

/** The first URL with this host in a file's code. */
export interface HostUse extends FileLine {
  host: string;
  provider?: string;
  /** For a host outside the catalog: the URL has the form of an API's, or is given straight to an HTTP client. */
  isApi?: boolean;
}

/** The first place in a file at which a setting such as `ACME_API_KEY` is read or listed. */
export interface CredentialUse extends FileLine {
  name: string;
  provider?: string;
}

/** A file that reads the signature header of a provider's webhooks. */
export interface WebhookUse extends FileLine {
  provider: string;
  /** Providers share headers, as in Standard Webhooks, so it matters whether the file also names this one. */
  named: boolean;
}

export interface ClientUse extends FileLine {
  provider: string;
  /** Whether code in other files can be using it. */
  shared: boolean;
}

/** An API version that the code asks for. */
export interface VersionPin extends ClientUse {
  /** Absent where it is computed, as from the environment. */
  version?: string;
  writtenAt?: WrittenAt;
  /** With no `version`: those that it may be, such as the default of a setting. */
  candidates?: WrittenVersion[];
  via: 'option' | 'attribute' | 'header' | 'path';
  /** For an option of one call: the line on which that call opens. */
  callLine?: number;
  /** False for a header or a path in a file that does not import the SDK, and for a browser's client. */
  forSdk: boolean;
}

/** What a repository's config file may state about things out of its sight. */
export interface ExposureConfig {
  /** By provider id: the version that the provider's webhook endpoint is set to. */
  webhookVersions?: Record<string, string>;
  /** By provider id: the account's default, or the value of a computed pin. */
  apiVersions?: Record<string, string>;
}

/** A version that differs between two inventories. */
export type Bump =
  | {
      kind: 'package';
      ecosystem: Ecosystem;
      name: string;
      from: string;
      to: string;
      provider?: string;
      workspaces: string[];
    }
  | { kind: 'apiVersion'; provider: string; from: string; to: string; places: FileLine[] };
