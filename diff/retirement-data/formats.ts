// The public, machine-readable sets of retired models and versions. Each is known by its shape.
import { z } from 'zod';

/** One thing that a set says is retired. */
export interface RetirementRecord {
  name: string;
  shutdown: string;
  deprecated?: string;
  replacement?: string;
  /** Where the set has it. */
  pointer: string;
}

interface DataFormat {
  credit: string;
  /** Undefined if the data has another shape. The records are grouped by whoever serves them. */
  read(json: unknown): Map<string, RetirementRecord[]> | undefined;
}

/** The sets write "", null or false for a day that they do not know. */
const day = z.iso.date().optional().catch(undefined);
const text = z.string().min(1).max(300);
const maybeText = text.optional().catch(undefined);

function format<Data>(
  credit: string,
  schema: z.ZodType<Data>,
  rows: (data: Data) => (Partial<RetirementRecord> & { provider: string; name: string; pointer: string })[],
): DataFormat {
  return {
    credit,
    read(json) {
      const { data } = schema.safeParse(json);
      if (data === undefined) return undefined;
      const byProvider = new Map<string, RetirementRecord[]>();
      for (const { provider, shutdown, ...record } of rows(data)) {
        const records = byProvider.get(provider) ?? [];
        byProvider.set(provider, records);
        if (shutdown) records.push({ ...record, shutdown });
      }
      return byProvider;
    },
  };
}

const schedule = { announced: day, shutdown: day, date_precision: maybeText };
/** An "earliest" day is a promise to keep the model, and no shutdown. */
const daysOf = (dates: { announced?: string; shutdown?: string; date_precision?: string }) => ({
  deprecated: dates.announced,
  shutdown: dates.date_precision === 'earliest' ? undefined : dates.shutdown,
});

export const DATA_FORMATS: DataFormat[] = [
  format(
    'deprecations/deprecations-rss (MIT)',
    z
      .array(
        z.object({
          provider: text,
          model_id: maybeText,
          shutdown_date: day,
          deprecation_date: day,
          replacement_models: z.array(text).optional().catch(undefined),
        }),
      )
      .min(1),
    (items) =>
      items.map((item, index) => ({
        provider: item.provider,
        name: item.model_id ?? '',
        shutdown: item.model_id && item.shutdown_date,
        deprecated: item.deprecation_date,
        replacement: item.replacement_models?.[0],
        pointer: `/${index}`,
      })),
  ),
  format(
    'thossullivan/model-eol (MIT)',
    z.object({
      spec: z.string().startsWith('model-eol/'),
      publisher: text,
      models: z.array(
        z.object({
          id: text,
          aliases: z.array(text).default([]),
          ...schedule,
          replacement: maybeText,
          replacement_options: z.array(text).default([]),
          distributions: z.array(z.object({ via: text, ...schedule })).default([]),
        }),
      ),
    }),
    ({ publisher, models }) =>
      models.flatMap((model, index) => {
        const replacement = model.replacement ?? model.replacement_options[0];
        const pointer = `/models/${index}`;
        return [model.id, ...model.aliases].flatMap((name) => [
          { provider: publisher, name, ...daysOf(model), replacement, pointer },
          ...model.distributions.map((reseller, nth) => ({
            provider: reseller.via,
            name,
            ...daysOf(reseller),
            pointer: `${pointer}/distributions/${nth}`,
          })),
        ]);
      }),
  ),
  format(
    'endoflife.date (MIT)',
    z.object({
      result: z.object({
        name: text,
        releases: z.array(
          z.object({
            name: text,
            eolFrom: day,
            eoasFrom: day,
            isEoas: z.boolean().nullish(),
            custom: z.object({ recommendedReplacement: maybeText }).nullish(),
          }),
        ),
      }),
    }),
    ({ result }) =>
      result.releases.map(({ name, eolFrom, eoasFrom, isEoas, custom }, index) => ({
        provider: result.name,
        name,
        // For a model that is not yet deprecated, this set gives the provider's "not sooner than" as its end.
        shutdown: isEoas === false && !eoasFrom ? undefined : eolFrom,
        deprecated: eoasFrom,
        replacement: custom?.recommendedReplacement?.replace(/^N\/A$/, '') || undefined,
        pointer: `/result/releases/${index}`,
      })),
  ),
];

/** The provider that a set is about, where it is about one. */
export const ownerOfData = (json: unknown) => z.object({ publisher: text }).safeParse(json).data?.publisher;
