// What a scan finds. Files are relative to the scanned folder, with forward slashes.
import type { Dialect, Place, SiteKind, Span } from '../languages/places.ts';

/** How code uses something retired. A `default` is any value that a variable, a field or a setting is given. */
export type UseRole = 'argument' | 'default' | 'choice' | 'url' | 'method' | 'parameter';

/** Where a provider's value entered the application. */
export type Origin = Place &
  (
    | {
        kind: 'sdk';
        /** The import specifier. */
        module: string;
        /** Members from the module or its client, as in `subscriptions.retrieve`. */
        path: string;
        /** As in `GET /v1/subscriptions/{id}`, where known. */
        operation?: string;
      }
    /** `eventTypes` are those under which the site runs; empty where no guard narrows them. */
    | { kind: 'webhook'; eventTypes: string[] }
    | { kind: 'annotation'; type: string }
    /** `url` has `{}` for each part that is not constant. */
    | { kind: 'http'; method: string; url: string; operation?: string }
    /** Something retired, written out. With a `role` it was found by its place in the code, and was not traced. */
    | { kind: 'literal'; role?: UseRole }
  );

export interface Why {
  origin: Origin;
  /** The provider's type that the value has at the site, as the spec names it. */
  owner?: string;
  /** The webhook events under which the site runs, whatever the origin. Empty where no guard names them. */
  eventTypes: string[];
  /** The calls that the value was passed through on its way, in order. */
  steps: (Place & { callee: string })[];
}

export type SinkKind = 'database' | 'http' | 'queue' | 'email' | 'response';

/** An effect that the affected value flows into. */
export interface Sink extends Place {
  kind: SinkKind;
  callee: string;
}

/**
 * A framework as libraries/ names it, such as `express` or `next-route`. `function` is an exported function or method
 * that no known framework calls, and `module` is code that runs when its file is loaded.
 */
export type Framework = string;

/** `file`, `line` and `column` are where the handler is exported, decorated or registered. */
export interface EntryPoint extends Place {
  language: Dialect;
  framework: Framework;
  /** The export (`POST`, `default`), function, or `Class.method`. Absent for a handler that is only registered. */
  name?: string;
  /** The handler's own text, and the file that holds it. */
  handler: Span & { file: string; line: number };
  parameters: string[];
  /** Upper case. Absent where the handler takes any. */
  method?: string;
  /** As the framework writes it, without the prefix under which a router is mounted. */
  route?: string;
  /** The application, router or blueprint that it is registered on, as the source names it. */
  receiver?: string;
}

/** `line` and `column` are those of the member's name. */
export interface Site extends Place {
  specId: string;
  changeId: string;
  /** A `Dialect`, the id of a language that is not parsed, or `other`. */
  language: string;
  kind: SiteKind;
  /** The member's name, without quotes. */
  name: Span;
  /** The whole read, call or literal; for a destructured read or a parameter, its property. */
  expression: Span;
  /** The innermost statement around it. */
  statement: Span;
  /** What is read from or called, as `a.b` is in `a.b.c`. */
  object?: Span;
  /** The read is only a fallback behind the new field. */
  migrated: boolean;
  why: Why;
  sinks: Sink[];
  /** Nearest first. Plain functions are listed only after those of frameworks. */
  entryPoints: EntryPoint[];
}

export type GapKind =
  'unparsable' | 'too-large' | 'unread-language' | 'dynamic-member' | 'untraced' | 'escaped' | 'bound' | 'no-types';

/** A place where the analysis gave up. */
export interface Gap {
  kind: GapKind;
  /** Absent for a gap in the spec itself. */
  file?: string;
  line?: number;
  column?: number;
  /** The change whose name is in sight at that line. Such a gap names one spec. */
  changeId?: string;
  message: string;
  /** The specs for which a site may be hidden here. With none of its own listed, "no site" means none. */
  specIds: string[];
}

/** A breaking change that the scan cannot look for. That it has no site says nothing. */
export interface UncheckedChange {
  specId: string;
  changeId: string;
  summary: string;
  reason: string;
  /** It may break the code unnoticed, so there can be no PASS. */
  blocking: boolean;
}

export interface ScanResult {
  /** By file, line and column. */
  sites: Site[];
  gaps: Gap[];
  unchecked: UncheckedChange[];
  files: { listed: number; parsed: number };
}
