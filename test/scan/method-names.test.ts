import { test } from 'vitest';
import { change, expectMarkedSites, object, ref, specOf } from './support.ts';

test('a method that spells out its path is matched to the operation, whatever its id', async () => {
  const lost = { kind: 'property', owners: ['Sheet'], name: 'tag', direction: 'response' };
  const spec = specOf([change('response-property-removed', lost)], {
    reach: {
      modules: {},
      events: {},
      types: { Sheet: object({ tag: 'string' }), Owner: object({ tag: 'string' }) },
      operations: {
        'GET /sheets/{id}': { id: 'get_sheets_id', response: ref('Sheet') },
        'POST /sheets/{id}/copy': { id: 'post_sheets_id_copy', response: ref('Sheet') },
        'GET /sheets/{id}/owner': { id: 'get_sheets_id_owner', response: ref('Owner') },
      },
    },
  });
  const code = `
    from acme import AcmeClient
    client = AcmeClient()
    print(client.sheets.get_sheet_by_id("1").tag)  # read
    print(client.copies.copy_sheet("1").tag)  # read
    print(client.people.get_sheet_owner("1").tag)
  `;
  await expectMarkedSites({ 'app.py': code }, spec);
});
