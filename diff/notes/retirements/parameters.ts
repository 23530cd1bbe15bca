// Reads that some models refuse a parameter: "`temperature` is not supported on `atlas-3` and later".
import type { Target } from '../../../schema/changespec.ts';
import type { Retired } from '../../../specs/retired.ts';
import type { TableCell } from '../model/notes.ts';
import { type Calendar, type NoticeSentence, sentencesIn } from './sentences.ts';

const LIST = (mark: string) => `${mark}(?:(?:,|,? and|,? or) ${mark})*`;
const REFUSED = String.raw`(?:deprecated|removed|rejected|unsupported|(?:not|no longer) (?:be )?(?:supported|accepted|allowed)|returns? an? (?:\w+ )?error)`;
const MODELS = `(?<range>released after |newer than |starting with )?(?<models>${LIST('§')})(?<later>(?: models?)? (?:and|or) (?:later|newer|above))?`;
const PARAMETERS = `(?<parameters>${LIST('¢')})`;
const FORMS = [
  String.raw`${PARAMETERS}[^§¢;]{0,40}\b${REFUSED} (?:\(|(?:on|for|by|with|in) )?(?:the )?(?:models? )?${MODELS}`,
  String.raw`${MODELS}[^§¢;]{0,20}\b(?:rejects?|(?:no longer|not|n't) (?:support|accept|allow)s?) (?:the |setting )?(?:parameters? )?${PARAMETERS}`,
].map((form) => new RegExp(form, 'd'));

/** A plain word in code is a parameter here, though the text speaks of models. */
const HINTS = { models: false, versioned: false, api: false };

export function refusedParameters(text: string, cells: TableCell[] | undefined, calendar: Calendar): Retired[] {
  const listed = cells?.[0] && /parameter/i.test(cells[0].column) ? text.replaceAll(' | ', ' ') : undefined;
  if (!text.includes('`') || (cells && !listed) || !/\bmodels?\b|\bparam|\band (?:later|newer)/i.test(text)) return [];
  return sentencesIn(listed ?? text, HINTS, calendar).flatMap(refusedIn);
}

function refusedIn({ shape, names }: NoticeSentence): Retired[] {
  const match = FORMS.map((form) => form.exec(shape)).find(Boolean);
  const within = (group: string) => {
    const [start = 0, end = 0] = match?.indices?.groups?.[group] ?? [];
    return [...names].flatMap(([at, name]) => (at >= start && at < end ? name : []));
  };
  const models = within('models')
    .flatMap(({ things }) => things)
    .flatMap((thing) => (thing.what === 'value' || thing.what === 'model-name' ? thing.name : []));
  const { range, later } = match?.groups ?? {};
  const modelRange = later || range === 'starting with ' ? 'from' : range ? 'after' : undefined;
  return within('parameters')
    .filter(({ written }) => models.length > 0 && /^[a-z][\w.]*$/.test(written))
    .map(({ written: name }) => ({ what: 'model-parameter', name, models, modelRange }));
}

/** The models that refuse a parameter, by its own documentation, which does not mark its name as code. */
export function modelsRefusing(name: string, documentation: string): Pick<Target, 'models' | 'modelRange'> | undefined {
  const marked = documentation.replace(/`?\b\w+\b`?/g, (word) => (word === name ? `\`${name}\`` : word));
  for (const retired of refusedParameters(marked, undefined, { order: 'day-first', releasedOn: null })) {
    if (retired.what === 'model-parameter' && retired.name === name)
      return { models: retired.models, modelRange: retired.modelRange };
  }
  return undefined;
}
