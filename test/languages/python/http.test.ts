import { describe, expect, test } from 'vitest';
import { application, python } from './driver.ts';

const URL = 'https://api.acme.test/v1/orders';

const CLIENTS = {
  urllib: `
    import json, urllib.request
    def main():
        return json.load(urllib.request.urlopen("${URL}?page=2", b'{"a": 1}'))`,
  requests: `
    import requests
    def main():
        response = requests.Session().post("${URL}", params={"page": 2}, json={"a": 1}, timeout=5)
        response.raise_for_status()
        return response.json()`,
  httpx: `
    import httpx
    async def main():
        async with httpx.AsyncClient(base_url="https://api.acme.test/v1") as client:
            return (await client.post("/orders?page=2", json={"a": 1})).raise_for_status().json()`,
  aiohttp: `
    import aiohttp
    async def main():
        async with aiohttp.ClientSession() as session, session.post("${URL}?page=2", json={"a": 1}) as response:
            response.raise_for_status()
            return await response.json()`,
};

describe.runIf(python)('HTTP from Python', () => {
  test.each(Object.keys(CLIENTS))('%s is answered in memory', async (client) => {
    const run = await application({ 'app.py': CLIENTS[client] });
    const { outcome, requests } = await run('app.py#main', { answer: { due: 1 } });
    expect(outcome).toEqual({ kind: 'returned', value: { due: 1 } });
    expect(requests).toMatchObject([{ method: 'POST', url: `${URL}?page=2`, body: '{"a": 1}' }]);
    expect((await run('app.py#main', { status: 410 })).outcome.kind).toBe('threw');
  });
});

describe.runIf(python)('the generic stand-in for an SDK', () => {
  const sources = {
    'app.py': `
      import acme
      from acme.errors import AcmeError, SignatureError

      def read():
          order = acme.billing.Order.retrieve("o 1", expand=["lines"])
          return [order.due, [line.id for line in order.lines], order["items"]["data"]]

      async def create():
          try:
              return await acme.Client("key").v1.orders.create_async(params={"a": 1})
          except SignatureError:
              return "signature"
          except AcmeError as error:
              return error.http_status

      def secret():
          return "hook_written_into_the_code"`,
  };

  test('names each call, and fails on an absent member as an SDK does', async () => {
    const run = await application(sources);
    const answer = { due: 1, lines: { data: [{ id: 'l1' }] }, items: { data: [] } };
    expect(await run('app.py#read', { answer })).toMatchObject({
      outcome: { value: [1, ['l1'], []] },
      requests: [
        { method: 'GET', url: 'sdk://acme/billing/Order/retrieve/o%201', via: ['billing', 'Order', 'retrieve'] },
      ],
    });
    expect((await run('app.py#read')).outcome.error).toMatchObject({ name: 'AttributeError', message: 'due' });
    expect(await run('app.py#create', { status: 404 })).toMatchObject({
      outcome: { value: 404 },
      requests: [{ via: ['orders', 'create'], body: '{"a": 1}' }],
    });
    expect((await run('app.py#secret')).outcome.value).toBe('hook_secret');
    expect(run.runners.sdks).toEqual([{ name: 'acme', old: 'generic stand-in', new: 'generic stand-in' }]);
  });

  test('lacks what a release removed, and lets no change to the SDK pass', async () => {
    const removal = {
      id: 'c1',
      layer: 'sdk',
      action: 'removed',
      target: { kind: 'symbol', module: 'acme', name: 'billing' },
    };
    const spec = { appliesTo: { packages: [{ ecosystem: 'pypi', name: 'acme', to: '2.0' }] }, changes: [removal] };
    const run = await application(sources, { spec, side: 'new' });
    expect((await run('app.py#read')).outcome.error.message).toBe("'acme' has no attribute 'billing'");
    expect([...run.runners.unproven]).toEqual(['c1']);
  });
});
