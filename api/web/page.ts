// What a page is: a view at a path, and the actions that its forms post back to it.
import type { html } from 'hono/html';
import type { Attribution } from '../../store/database/database.ts';
import type { SignedInUser } from '../sessions.ts';

export type Markup = ReturnType<typeof html>;
/** What a template takes. Text is escaped, and `false` or nothing leaves nothing. */
export type HtmlContent = Markup | string | number | false | null | undefined | readonly HtmlContent[];

export interface Visit {
  member: SignedInUser;
  isAdmin: boolean;
  now: Date;
  path: string;
  /** The path's `:id`. */
  id: string;
  /** Without the parameters that are empty. */
  query: Record<string, string | undefined>;
  csrf: string;
  /** New each time that a page is shown, so that a form which is sent twice can be told from two forms. */
  once: string;
  /** A form that was refused, so that what was typed into it is not lost. */
  refused?: URLSearchParams;
}

export interface PageContent {
  title: string;
  body: HtmlContent;
}

export interface Secret {
  label: string;
  value: string;
  advice?: string;
}

export interface FormResult {
  message: string;
  /** Where to go next. Default: the same page. */
  to?: string;
  /** Shown once, on a page of their own. */
  secrets?: Secret[];
}

export type FormAction = (form: URLSearchParams, visit: Visit, act: Attribution) => Promise<FormResult>;

export interface WebPage {
  path: string;
  /** The path of the navigation entry that it lies under, if not its own. */
  under?: string;
  adminsOnly?: boolean;
  render(visit: Visit): Promise<PageContent | Response>;
  /** By the form's `do` field. */
  actions?: Record<string, FormAction>;
  adminActions?: Record<string, FormAction>;
}

/** A form's text field, or undefined where it was left empty. */
export function textField(form: URLSearchParams, name: string): string | undefined {
  return form.get(name)?.trim() || undefined;
}

/** A field that lists names, apart by commas or spaces. */
export function listField(form: URLSearchParams, name: string): string[] {
  return form.getAll(name).flatMap((text) => text.match(/[^\s,]+/g) ?? []);
}

export function withQuery(path: string, query: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value ? [[name, String(value)]] : [],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** This page with some parameters changed. It starts again at the first page unless the change says otherwise. */
export function revisit({ path, query }: Visit, change: Record<string, string | number | null | undefined>): string {
  return withQuery(path, { ...query, cursor: undefined, page: undefined, ...change });
}
