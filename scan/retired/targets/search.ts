// What each kind of retired thing is searched with, and what a search gives.
import type { Span } from '../../../languages/places.ts';
import type { Change } from '../../../schema/changespec.ts';
import type { Retired } from '../../../specs/retired.ts';
import type { Api } from '../../contract/api.ts';
import type { UseRole } from '../../site.ts';
import type { Addressed, Addressee } from '../code/addressee.ts';
import type { CodeMention, Roles } from '../code/roles.ts';
import type { SearchedFile } from '../code/searched-files.ts';

export type Retirement<What extends Retired['what'] = Retired['what']> = Retired & { what: What; change: Change };

export interface RetiredSearch {
  api: Api;
  files: readonly SearchedFile[];
  addressee: Addressee;
  roles: Roles;
  /** All that the spec retires. */
  retirements: readonly Retirement[];
}

export interface RetiredUse {
  change: Change;
  file: SearchedFile;
  /** The retired thing as it is written, without any prefix. */
  span: Span;
  /** The string or the name that holds it. */
  token: Span;
  role: UseRole;
  /** Why it may be no use after all, in words that follow the thing as it is written. */
  doubt?: string;
}

export function retirementsOf<What extends Retired['what']>({ retirements }: RetiredSearch, ...kinds: What[]) {
  return retirements.filter((each): each is Retirement<What> => kinds.some((kind) => kind === each.what));
}

export const doubtOfAddressee = ({ api }: RetiredSearch) =>
  `is retired, but nothing here shows whether it is sent to ${api.spec.provider}`;

/** The uses that a mention makes, once its role and its addressee are known. */
export function usesOf(
  search: RetiredSearch,
  mention: CodeMention,
  span: Span,
  changes: readonly Change[],
  addressed: () => Addressed,
): RetiredUse[] {
  const role = search.roles.of(mention);
  const to = role && addressed();
  if (!role || to === 'another') return [];
  const doubt =
    to === 'unclear'
      ? doubtOfAddressee(search)
      : role === 'unclear'
        ? 'is retired, but it is a key of a table that users may choose from'
        : undefined;
  const { file, last: token } = mention;
  return changes.map((change) => ({ change, file, span, token, role: role === 'unclear' ? 'choice' : role, doubt }));
}
