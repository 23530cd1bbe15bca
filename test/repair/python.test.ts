import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { workingTree } from '../../checkout/working-tree.ts';
import { readPypiSurface } from '../../diff/sdk/pypi.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { applyPatterns } from '../../repair/patterns/patterns.ts';
import { scanRepository } from '../../scan/scan.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';

const sdk = (isNew) => ({
  'PKG-INFO': `Metadata-Version: 2.1\nName: acme\nVersion: ${isNew ? 2 : 1}.0.0\n`,
  'acme/__init__.py': `from typing import List, Optional
from typing_extensions import Literal

class AcmeError(Exception): ...

class Item:
    id: str
    ${isNew ? 'renews_at: int' : ''}

${isNew ? 'class Billing:\n    account_id: str' : ''}

class Plan:
    id: str
    items: List[Item]
    status: Literal["active", "${isNew ? 'canceled' : 'cancelled'}"]
    ${isNew ? 'billing: Optional[Billing]' : 'renews_at: int\n    account_id: str'}

    @classmethod
    def retrieve(cls, id: str) -> "Plan": ...
    @classmethod
    def create(cls, name: str, ${isNew ? 'trial_period' : 'trial_days'}: int = 0) -> "Plan": ...
    @classmethod
    def ${isNew ? 'archive' : 'delete'}(cls, id: str, reason: str) -> "Plan": ...
`,
  ...(isNew ? {} : { 'acme/errors.py': 'from acme import AcmeError as AcmeError\nclass Gone(Exception): ...\n' }),
});

const catalog = createCatalog([{ id: 'acme', name: 'Acme', packages: [{ ecosystem: 'pypi', name: 'acme' }] }]);
let prepared: ReturnType<typeof prepare>;

async function prepare() {
  const folders = [false, true].map((isNew) => temporaryFolder(sdk(isNew)));
  const spec = (await headwater(['diff', ...folders, '--json'])).json;
  for (const [name, path] of Object.entries({ cancelled: 'canceled', delete: 'archive', trial_days: 'trial_period' })) {
    spec.changes.find(({ target }) => target.name === name).replacement = { path, cardinality: 'one' };
  }
  const graphOf = async (isNew) => {
    const entries = Object.entries(sdk(isNew)).map(([file, text]) => [file, Buffer.from(text)]);
    return (await readPypiSurface({ name: 'acme', version: '1', bytes: zipSync(Object.fromEntries(entries)) })).graph;
  };
  return { spec, contract: { old: await graphOf(false), next: await graphOf(true) } };
}

async function rewritten(body, head = 'import acme') {
  prepared ??= prepare();
  const { spec, contract } = await prepared;
  const text = `${head}\n\n# Keeps plans in step.\ndef sync(id, db):\n    plan = acme.Plan.retrieve(id)\n    ${body}\n`;
  const dir = temporaryFolder({ 'requirements.txt': 'acme==1.0.0\n', 'sync.py': text });
  const { sites } = await scanRepository(dir, [spec], { catalog, source: workingTree(dir) });
  const planned = sites.map((site) => ({ ...site, change: spec.changes.find(({ id }) => id === site.changeId) }));
  return (await applyPatterns(planned, workingTree(dir), { spec, contract })).map(({ files }) => files[0].text);
}

test('a path through `items` is taken by key, as the attribute would be a method of the dictionary', async () => {
  const [first, second] = await rewritten('db.save(plan.renews_at)');
  expect(first).toBe(`import acme


def _renews_at_of(plan):
    """As of acme 2.0.0, \`renews_at\` is at \`items[].renews_at\`."""
    if hasattr(plan, "renews_at"):
        return plan.renews_at
    items = plan["items"]
    return items[0]["renews_at"] if items else None


# Keeps plans in step.
def sync(id, db):
    plan = acme.Plan.retrieve(id)
    db.save(_renews_at_of(plan))
`);
  expect(second).toContain('items = plan.items');
});

test.each([
  ["db.save(plan['renews_at'])", "if 'renews_at' in plan:\n        return plan['renews_at']"],
  ['db.save(plan.get("renews_at", 0))', 'db.save(_get_renews_at(plan, 0))'],
  ['db.save(getattr(plan, "renews_at", None))', 'db.save(_get_renews_at(plan, None))'],
  ['db.save(acme.Plan.retrieve(id).renews_at)', 'db.save(_renews_at_of(acme.Plan.retrieve(id)))'],
  ['db.save((plan).renews_at)', 'db.save(_renews_at_of((plan)))'],
  ['db.save(f"é {plan.renews_at}")', 'f"é {_renews_at_of(plan)}"'],
  ['db.save(plan.account_id)', 'billing = plan.billing\n    return billing.account_id if billing else None'],
  [
    'if "renews_at" in plan: db.save(plan["renews_at"])',
    'if _get_renews_at(plan) is not None: db.save(_renews_at_of(plan))',
  ],
  ['acme.Plan.delete(id, "unpaid")', 'acme.Plan.archive(id, "unpaid")'],
  ['acme.Plan.create("Pro", trial_days=7)', 'create("Pro", trial_period=7)'],
  ['if plan.status != "cancelled": db.save(id)', 'if plan.status not in ("cancelled", "canceled"):'],
])('Python: %s', async (before, after) => {
  expect((await rewritten(before))[0]).toContain(after);
});

test('Python: a key that may be another is left alone', async () => {
  expect(await rewritten('key = "renews_at" if db else "id"\n    db.save(plan[key])')).toEqual([]);
});

test('an import follows its names to the package above, if all of them are there', async () => {
  const importing = (names) => rewritten('pass', `import acme\nfrom acme.errors import ${names}`);
  expect((await importing('AcmeError as Failure'))[0]).toContain('from acme import AcmeError as Failure');
  expect(await importing('AcmeError, Gone')).toEqual([]);
});
