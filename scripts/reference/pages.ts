// Every page of docs/reference/generated/.
import { z } from 'zod';
import { loadCatalog } from '../../providers/catalog.ts';
import { changeSpecSchema } from '../../schema/changespec.ts';
import { findingsSchema } from '../../schema/findings.ts';
import { providerFileSchema } from '../../schema/provider.ts';
import { repositoryRepairSchema } from '../../schema/repair.ts';
import { desiredStateSchema } from '../../schema/resources/apply.ts';
import { commandReference } from './commands.ts';
import { fieldTable } from './fields.ts';
import { codeList, generatedPage, referenceTable } from './markdown.ts';
import { routeReference } from './routes.ts';
import { ruleReference } from './rules.ts';

export const GENERATED_FOLDER = 'docs/reference/generated';

/** A spec's own result repeats the fields of the whole, and has the report that findings.md describes. */
const LISTED_ELSEWHERE = ['repairs', 'suggestions', 'remaining', 'verification'].map((field) => `reports[].${field}`);

function formatPage(title: string, source: string, schema: z.ZodType, closed?: string[]): string {
  return generatedPage(title, source, fieldTable(z.toJSONSchema(schema, { io: 'input' }), closed));
}

async function catalogPage(): Promise<string> {
  const { providers } = await loadCatalog();
  const rows = providers.map(({ id, name, sources, packages }) => [
    `[\`${id}\`](../../../providers/catalog/${id}.yaml)`,
    name,
    codeList([...new Set(sources.map(({ kind }) => kind))]),
    [...new Set(packages.map(({ ecosystem }) => ecosystem))].join(', '),
  ]);
  const table = referenceTable([['Id', 'Name', 'Sources', 'SDKs in'], ...rows]);
  return generatedPage('The built-in providers', 'providers/catalog/', [table]);
}

/** The text of each page, by its file's name. */
export async function referencePages(): Promise<Record<string, string>> {
  return {
    'apply-file.md': formatPage('The file of `headwater apply`', 'schema/resources/apply.ts', desiredStateSchema),
    'changespec.md': formatPage('The ChangeSpec', 'schema/changespec.ts', changeSpecSchema, ['reach']),
    'commands.md': await commandReference(),
    'findings.md': formatPage('The JSON of `check` and `pull`', 'schema/findings.ts', findingsSchema),
    'provider-file.md': formatPage("A provider's file", 'schema/provider.ts', providerFileSchema),
    'providers.md': await catalogPage(),
    'repair.md': formatPage('The JSON of `repair`', 'schema/repair.ts', repositoryRepairSchema, LISTED_ELSEWHERE),
    'routes.md': await routeReference(),
    'rules.md': ruleReference(),
  };
}
