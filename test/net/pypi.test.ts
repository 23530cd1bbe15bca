import { describe, expect, it } from 'vitest';
import { testUpstreams } from '../support/collector.ts';
import { pypiIndex } from '../support/pypi.ts';

const pypiWith = (env) => testUpstreams(env, { allowHosts: [] }).pypi;

describe.each(['JSON', 'HTML'])('an index that speaks %s', (form) => {
  async function index() {
    const server = await pypiIndex({ html: form === 'HTML' });
    for (const version of ['1.9', '1.10', '1.10.post1', '2.0rc1'])
      server.publish('acme-sdk', version, {}, { sdist: true });
    server.publish('acme-sdk', '1.10');
    server.publish('acme-sdk', '1.11', {}, { yanked: 'Broken & withdrawn' });
    return server;
  }

  it.each([
    ['latest', '1.10.post1'],
    ['1.10.0', '1.10'],
    ['==1.11', '1.11'],
    ['<1.10', '1.9'],
    ['>1.11', '2.0rc1'],
  ])('resolves %s to %s', async (wanted, version) => {
    expect(await pypiWith((await index()).env).resolve('Acme_SDK', wanted)).toMatchObject({ version });
  });

  it('takes the wheel, and the sdist where there is none', async () => {
    const pypi = pypiWith((await index()).env);
    expect((await pypi.fetch('acme.sdk', '1.10')).url).toMatch(/\/files\/acme_sdk-1.10-py3-none-any.whl$/);
    expect((await pypi.fetch('acme.sdk', '1.9')).url).toMatch(/\/files\/acme_sdk-1.9.tar.gz$/);
  });

  it('says why and where a release is yanked', async () => {
    const { withdrawn } = await pypiWith((await index()).env).resolve('acme-sdk', '1.11');
    expect(withdrawn).toEqual({
      reason: 'Broken & withdrawn',
      pointer: form === 'HTML' ? 'line:7' : '/files/5/yanked',
    });
  });

  it('refuses a file with the wrong hash', async () => {
    const server = await index();
    server.publish('acme-sdk', '3.0').hashes.sha256 = '0'.repeat(64);
    await expect(pypiWith(server.env).fetch('acme-sdk', '3.0')).rejects.toThrow('failed its integrity check');
  });
});

it('does not call a release yanked while one of its files is not', async () => {
  const server = await pypiIndex();
  server.publish('acme', '1.0', {}, { yanked: true });
  server.publish('acme', '1.0', {}, { sdist: true });
  expect(await pypiWith(server.env).resolve('acme', 'latest')).toMatchObject({
    withdrawn: undefined,
    url: expect.stringContaining('.tar.gz'),
  });
});

it('takes a login page for a failure, not for a project with no releases', async () => {
  const server = await pypiIndex();
  server.fail((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<a href="/in">Sign in</a>'),
  );
  await expect(pypiWith(server.env).list('acme')).rejects.toThrow('links to no file of acme');
});

it("sends the index's credentials for its files too", async () => {
  const server = await pypiIndex();
  server.publish('acme', '1.0');
  await pypiWith({ PIP_INDEX_URL: server.env.PIP_INDEX_URL.replace('//', '//me:hunter2@') }).fetch('acme', '1.0');
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(2).fill(`Basic ${btoa('me:hunter2')}`),
  );
});
