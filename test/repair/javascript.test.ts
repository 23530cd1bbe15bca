import path from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { workingTree } from '../../checkout/working-tree.ts';
import { applyPatterns } from '../../repair/patterns/patterns.ts';
import { scanRepository } from '../../scan/scan.ts';
import { loadContract } from '../../verify/payloads/contract.ts';
import { temporaryFolder } from '../support/folders.ts';
import { acmeProvider, application, catalog, syncing, types } from './provider.ts';

async function rewritten(file, text) {
  const { spec, resources } = await acmeProvider();
  const dir = application({ [file]: text });
  const { sites } = await scanRepository(dir, [spec], { catalog, source: workingTree(dir) });
  const planned = sites.map((site) => ({ ...site, change: spec.changes.find(({ id }) => id === site.changeId) }));
  const contract = await loadContract(spec, resources);
  const [result] = await applyPatterns(planned, workingTree(dir), { spec, contract });
  return result?.files[0].text;
}

const EITHER = 'plan.renews_at ?? plan.lines?.[0]?.renews_at';

test.each([
  ['db.save(plan.renews_at);', `db.save(${EITHER});`],
  ["db.save(plan['renews_at'] * 1000);", `db.save((${EITHER}) * 1000);`],
  ['db.save(plan?.renews_at.toFixed());', 'db.save((plan?.renews_at ?? plan?.lines?.[0]?.renews_at)?.toFixed());'],
  ['db.save(plan.account);', 'db.save(plan.account ?? plan.billing?.account ?? null);'],
  ['db.save((await acme.plans.retrieve(id)).renews_at);', 'db.save(renewsAtOf(await acme.plans.retrieve(id)));'],
  ['const { lines, renews_at } = plan;', `const { lines } = plan;\n  const renews_at = ${EITHER};`],
  ['let { renews_at: at = 0, lines } = plan;', `let { lines } = plan;\n  let at = ${EITHER} ?? 0;`],
  [
    "const { account = 'none', lines } = plan;",
    "const [account = 'none'] = [plan.account ?? plan.billing?.account ?? null];",
  ],
  ['const { renews_at } = plan;', `retrieve(id);\n  const renews_at = ${EITHER};\n}`],
  [
    'const { renews_at, lines } = await acme.plans.retrieve(id);',
    'const acmePlan = await acme.plans.retrieve(id);\n  const { lines } = acmePlan;\n  const renews_at = acmePlan.renews_at ??',
  ],
  [
    '[plan].map(({ renews_at }) => renews_at);',
    `map((plan) => {\n    const renews_at = ${EITHER};\n    return renews_at;\n  });`,
  ],
  [
    'for (const { renews_at } of [plan]) {\n    db.save(renews_at);\n  }',
    'for (const acmePlan of [plan]) {\n    const renews_at = ',
  ],
  ['const { renews_at, ...rest } = plan;', `const { renews_at, ...rest } = { ...plan, renews_at: ${EITHER} };`],
  ['let at; ({ renews_at: at } = plan);', `({ renews_at: at } = { ...plan, renews_at: ${EITHER} });`],
  ['const { renews_at, due = renews_at } = plan;', `due = renews_at } = { ...plan, renews_at: ${EITHER} };`],
  ['const { renews_at, lines } = plan, due = renews_at;', `{ lines } = plan, renews_at = ${EITHER}, due = renews_at;`],
  ['[plan].map(({ renews_at }) => { renews_at *= 1000; return renews_at; });', `let renews_at = ${EITHER};`],
  ["const key = 'renews_at';\n  db.save(plan[key]);", `db.save(${EITHER});`],
  ["const key = id ? 'renews_at' : 'id';\n  db.save(plan[key]);", `db.save(({ ...plan, renews_at: ${EITHER} })[key]);`],
  [
    "if (id && 'renews_at' in plan) db.save(plan.renews_at);",
    "if (id && ('renews_at' in plan || plan.lines?.[0]?.renews_at !== undefined))",
  ],
  [
    "if (Object.hasOwn(plan, 'renews_at')) db.save(plan.renews_at);",
    "'renews_at') || plan.lines?.[0]?.renews_at !== undefined) db",
  ],
  ['const order = { name: id }; order.trial_days = 7; await acme.plans.create(order);', 'order.trial_period = 7;'],
  ['await acme.plans.del(id);', 'await acme.plans.archive(id);'],
  ["await acme.plans.create({ name: 'a', 'trial_days': 7 });", "{ name: 'a', 'trial_period': 7 }"],
  [
    'const trial_days = 7; await acme.plans.create({ name: id, trial_days });',
    '{ name: id, trial_period: trial_days }',
  ],
  ["if (plan.status !== 'cancelled') db.save(id);", "if (!['cancelled', 'canceled'].includes(plan.status))"],
  ["switch (plan.status) {\n    case 'cancelled': db.end(id);\n  }", "    case 'canceled':\n    case 'cancelled': db"],
])('JavaScript: %s', async (before, after) => {
  expect(await rewritten('sync.js', syncing(before))).toContain(after);
});

test.each([
  ['a member with no replacement', 'db.save(plan.coupon_code);'],
  ['a new place that is sent only on request', 'db.save(plan.receipt_url);'],
  [
    'a parameter that is read back',
    'const order = { name: id, trial_days: 7 }; await acme.plans.create(order); db.save(order.trial_days);',
  ],
  [
    'a parameter whose new name is there too',
    'await acme.plans.create({ name: id, trial_days: 7, trial_period: 14 });',
  ],
  ['an object that may now be an id', 'db.save(plan.payer.email);'],
  ['a number that is now text', 'db.save(plan.opened_at);'],
  ['a write', 'plan.renews_at += 1;'],
])('no pattern fits %s', async (_, body) => {
  expect(await rewritten('sync.js', syncing(body))).toBeUndefined();
});

const TYPED = `import { Acme, type Owner, type Plan } from 'acme';

const acme = new Acme('key');
declare function save(id: string, at: number): void;

export async function sync(id: string, maybe?: Plan) {
  const plan = await acme.plans.retrieve(id);
  save(id, plan.renews_at * 1000);
  if (maybe?.renews_at) save(maybe.id, maybe.renews_at);
  save(id, maybe?.renews_at ?? 0);
  if (plan.account) {
    save(typeof plan.account === 'string' ? plan.account : plan.account.id, 0);
  }
  if (plan.status === 'cancelled') save(id, 0);
}

export function apart(plan: Plan) {
  const { renews_at, ...rest } = plan;
  save(rest.id, renews_at);
}

export const owner = (plan: Plan) => plan.account as Owner;

export function renew({ id, renews_at = 0 }: Plan): void {
  save(id, renews_at);
}
`;

function typeErrors(text, isNew) {
  const dir = temporaryFolder({ 'sync.ts': text, 'node_modules/acme/index.d.ts': types(isNew) });
  const options = { strict: true, noUnusedLocals: true, skipLibCheck: true, types: [], lib: ['lib.es2020.d.ts'] };
  const program = ts.createProgram([path.join(dir, 'sync.ts')], options);
  return ts.getPreEmitDiagnostics(program).map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
}

test('patched TypeScript has no `any`, and type-checks against both releases', async () => {
  const text = await rewritten('sync.ts', TYPED);
  expect(typeErrors(TYPED, true)).not.toEqual([]);
  expect(text).not.toMatch(/\bany\b/);
  expect(text).toContain('const account = accountOf(plan);\n  if (account) {');
  expect([typeErrors(text, false), typeErrors(text, true)]).toEqual([[], []]);
});

test('a receiver that was `any` still gives `any`', async () => {
  const text = TYPED.replace('plan.account as Owner', '(plan as any).account.email as Owner');
  const patched = await rewritten('sync.ts', text);
  expect(patched).toContain('accountOf(plan as any).email');
  expect(typeErrors(patched, false)).toEqual([]);
});

test('a comment that expected the error goes with it', async () => {
  const text =
    "import type { Plan } from 'acme';\nexport const at = (plan: Plan) =>\n  // @ts-expect-error\n  plan.renews_at;\n";
  expect([typeErrors(text, true), typeErrors(await rewritten('at.ts', text), true)]).toEqual([[], []]);
});

test('new lines follow the tabs, the quotes and the missing semicolons of the file', async () => {
  const text = 'import type { Plan } from "acme"\n\nexport function at(plan: Plan) {\n\treturn plan.renews_at\n}\n';
  expect(await rewritten('at.ts', text)).toContain('\tconst fields = plan as {\n\t\trenews_at: number\n');
});

test("a spec's text that is not a name never becomes code", async () => {
  const { spec, resources } = await acmeProvider();
  const dir = application({ 'sync.js': syncing('db.save(plan.renews_at);') });
  const [site] = (await scanRepository(dir, [spec], { catalog, source: workingTree(dir) })).sites;
  const change = { ...spec.changes.find(({ id }) => id === site.changeId) };
  change.replacement = { path: 'a */ process.exit()', cardinality: 'one' };
  const contract = await loadContract(spec, resources);
  expect(await applyPatterns([{ ...site, change }], workingTree(dir), { spec, contract })).toEqual([]);
});
