import { expect, test } from 'vitest';
import { workingTree } from '../../checkout/working-tree.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { scanRepository } from '../../scan/scan.ts';
import { temporaryFolder } from '../support/folders.ts';
import { sdkSpec } from './support.ts';

test("a change in one SDK's own code does not touch the provider's other SDK", async () => {
  const packages = [
    { ecosystem: 'npm', name: 'acme' },
    { ecosystem: 'npm', name: 'acme-old', secondary: true },
  ];
  const code = (name) => `import Acme, { Legacy } from '${name}';\nnew Legacy();\nnew Acme().bills.preview();\n`;
  const dir = temporaryFolder({ 'new.ts': code('acme'), 'old.ts': code('acme-old') });
  const catalog = createCatalog([{ id: 'acme', name: 'Acme', packages }]);
  const { sites } = await scanRepository(dir, [sdkSpec], { catalog, source: workingTree(dir) });
  expect([...new Set(sites.map(({ file }) => file))]).toEqual(['new.ts']);
});
