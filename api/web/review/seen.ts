// A form names the content that its page showed, so that a decision can never apply to anything else.
import { HeadwaterError } from '../../../platform/errors.ts';
import type { SpecSummary } from '../../../schema/resources/review.ts';
import { listField } from '../page.ts';

type Seen = Pick<SpecSummary, 'id' | 'digest'>;

export const seenValue = (specs: readonly Seen[]) => specs.map(({ id, digest }) => `${id}@${digest}`).join(' ');

export function seenIn(form: URLSearchParams): Seen[] {
  const seen = listField(form, 'seen').map((name) => {
    const [id = '', digest = ''] = name.split('@');
    return { id, digest };
  });
  if (seen.length === 0) throw new HeadwaterError('input', 'Nothing is selected. Tick at least one release.');
  return seen;
}

export const isDraft = ({ status }: Pick<SpecSummary, 'status'>) => status === 'draft';
