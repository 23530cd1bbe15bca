import { describe, expect, it } from 'vitest';
import collector from '../../../watcher/collectors/notes/collector.ts';
import * as tasks from '../../../watcher/collectors/notes/compute.ts';
import { collectorContract, faultyServer, watchInMemory } from '../../support/collector.ts';

const OLD = '## 1.1.0 - 2025-02-01\n- Faster\n- Smaller\n\n## 1.0.0 - 2025-01-01\n- First\n\n';
const NEW =
  '## 2.0.0 - 2025-03-01\nThis release changes the API version to 2025-03-01.\n- Remove `total` on `Order`\n- Nicer errors\n\n';

async function site(text) {
  const page = { text, headers: {} };
  const server = await faultyServer((request, response) => {
    const unchanged = page.headers.etag && request.headers['if-none-match'] === page.headers.etag;
    response.writeHead(unchanged ? 304 : 200, page.headers).end(page.text);
  });
  return { page, ...server, source: { collector, tasks, kind: 'notes', location: `${server.url}/changes` } };
}

/** A source after its first capture. `publish` replaces the page and captures again. */
async function watching(text, settings = {}) {
  const { page, source, requests } = await site(text);
  const watched = watchInMemory({ ...source, ...settings });
  const first = await watched.collect();
  const publish = (next) => {
    page.text = next;
    return watched.collect();
  };
  return { watched, first, publish, page, requests };
}

const versions = (specs) => specs.map(({ to }) => to);
const html = (body, chrome = '') => `<html><nav>${chrome}</nav><main>${body}</main></html>`;
const feed = (...items) => {
  const item = ([guid, title, text = 'Text', day = '06']) =>
    `<item><guid>${guid}</guid><title>${title}</title><pubDate>${day} May 2025</pubDate><description>${text}</description></item>`;
  return `<rss><channel>${items.map(item).join('\n')}</channel></rss>`;
};

collectorContract('notes', async () => {
  const { page, source, fail } = await site(OLD);
  return { ...source, fail, change: () => Object.assign(page, { text: NEW + OLD }) };
});

it("takes a file's page on GitHub for the file, and refuses what is no web address", () => {
  expect(collector.location.parse('https://github.com/acme/sdk/blob/main/CHANGELOG.md#v1')).toBe(
    'https://raw.githubusercontent.com/acme/sdk/main/CHANGELOG.md',
  );
  expect(collector.location.safeParse('CHANGELOG.md').success).toBe(false);
});

it("follows {year} to the new year's page once that exists", async () => {
  const pages = { '/2025': OLD };
  const server = await faultyServer(({ url }, response) => response.writeHead(pages[url] ? 200 : 404).end(pages[url]));
  const watched = watchInMemory({ collector, tasks, kind: 'notes', location: `${server.url}/{year}` });
  expect(await watched.collect()).toEqual([]);
  pages['/2026'] = NEW.replaceAll('2025', '2026');
  watched.time = new Date('2026-03-02');
  expect(versions(await watched.collect())).toEqual(['2.0.0']);
  watched.time = new Date('2027-06-01');
  await expect(watched.collect()).rejects.toMatchObject({ status: 404 });
});

describe('drafts', () => {
  it('takes the first capture as a baseline, and drafts each later release with its quotes', async () => {
    const { first, publish } = await watching(OLD, { options: { package: { ecosystem: 'npm', name: 'acme' } } });
    expect(first).toEqual([]);
    expect(await publish(`## Unreleased\n- Soon\n${NEW}${OLD}`)).toMatchObject([
      {
        from: null,
        to: '2.0.0',
        releasedOn: '2025-03-01',
        appliesTo: { packages: [{ name: 'acme', from: '1.1.0', to: '2.0.0' }], apiVersion: { to: '2025-03-01' } },
        changes: [
          {
            severity: 'breaking',
            target: { kind: 'property', name: 'total', owners: ['Order'] },
            evidence: [{ pointer: 'line:5', quote: 'Remove `total` on `Order`' }],
          },
          { severity: 'info' },
          { severity: 'info', summary: 'Nicer errors' },
        ],
      },
    ]);
  });

  it.each([
    ['v1.0.0', ['1.1.0', '2.0.0']],
    ['2025-02-15', ['2.0.0']],
  ])('drafts what came after %s, oldest first', async (since, drafted) => {
    expect(versions((await watching(NEW + OLD, { since })).first)).toEqual(drafted);
  });

  it('reads unchanged bytes again when `since` moves back', async () => {
    const { watched } = await watching(NEW + OLD, { since: '1.1.0' });
    watched.source.since = '1.0.0';
    expect(versions(await watched.collect())).toEqual(['1.1.0']);
  });

  const section = (title, model, day) =>
    `<h2>${title}</h2><table><tr><th>Model<th>Shutdown date<tr><td>${model}<td>${day}</table>`;
  const dates = ({ changes }) => changes.map(({ target, sunsetOn }) => `${target.name} ${sunsetOn}`);

  it('drafts all retirements as one item at the first capture, and revises it when a date is edited', async () => {
    const gone = section('Gone', 'atlas-0', '2025-03-01');
    const { first, publish } = await watching(html(section('Soon', 'atlas-1', '2026-03-01') + gone));
    expect(first.map(dates)).toEqual([['atlas-1 2026-03-01', 'atlas-0 2025-03-01']]);
    expect(first[0].to).toBe('retirements');
    // What is dead stays in the list when the page drops it.
    const revised = await publish(html(section('Soon', 'atlas-1', '2026-09-01')));
    expect(revised.map(dates)).toEqual([['atlas-1 2026-09-01', 'atlas-0 2025-03-01']]);
    expect(revised[0].id).toBe(first[0].id);
    expect(revised[0].provenance.artifacts).toHaveLength(2);
  });

  it('drafts a later postponement by itself, with the replacement that the page gave', async () => {
    const old = '## 2025-01-05\n`atlas-1` will be shut down on March 3, 2026. Use `atlas-2`.\n';
    const { first, publish } = await watching(old);
    expect(first).toMatchObject([{ to: 'retirements', releasedOn: '2025-01-05' }]);
    expect(await publish(`## 2025-02-05\n\`atlas-1\` will remain available until June 9, 2026.\n${old}`)).toMatchObject(
      [{ to: '2025-02-05', changes: [{ sunsetOn: '2026-06-09', replacement: { path: 'atlas-2' } }] }],
    );
  });

  it('reads a page in the charset that its answer declares', async () => {
    const { page, source } = await site(Buffer.from('## 2025-01-05\n`a-1` retires on March\u00a03, 2027.', 'latin1'));
    page.headers['content-type'] = 'text/markdown; charset=iso-8859-1';
    expect((await watchInMemory(source).collect()).map(dates)).toEqual([['a-1 2027-03-03']]);
  });

  it('revises the same spec when an entry is edited', async () => {
    const { publish } = await watching(OLD);
    const [spec] = await publish(NEW + OLD);
    expect(await publish(NEW.replace('Nicer', 'Better') + OLD)).toMatchObject([{ id: spec.id }]);
  });

  it('drafts an edit to a release from before the watch only if it matters', async () => {
    const { publish } = await watching(OLD);
    expect(await publish(OLD.replace('First', 'The first'))).toEqual([]);
    expect(versions(await publish(OLD.replace('First', 'BREAKING: first')))).toEqual(['1.0.0']);
  });

  it('drafts nothing when old breaking entries are reworded', async () => {
    const { publish } = await watching(`${OLD}- Remove \`lib.Order.tax\``);
    expect(await publish(`${OLD}- Removed \`Order.tax\``)).toEqual([]);
  });

  it('announces neither older history nor a prerelease', async () => {
    const { publish } = await watching(OLD);
    expect(await publish(`## 2.0.0-rc.1\n- a\n${OLD}## 0.9.0 - 2024-01-01\n- Old`)).toEqual([]);
  });
});

describe('what is no change', () => {
  it('stores nothing when only order, navigation, tokens or relative dates change', async () => {
    const a = (token) =>
      `<h2>May 6, 2025</h2><p>Posted ${token} days ago</p><p>See https://example.com/a?t=${token}</p><input value=${token}>`;
    const { watched, publish } = await watching(html(`${a(1)}<h2>May 1, 2025</h2><ul><li>x<li>y</ul>`, 'Home'));
    expect(await publish(html(`<h2>May 1, 2025</h2><ul><li>y<li>x</ul>${a(2)}`, 'Start'))).toEqual([]);
    expect(watched.captures).toHaveLength(1);
  });

  it.each([
    ['a login wall', html('<h1>Sign in</h1><p>Your session was removed.</p><form><input></form>')],
    ['a bot challenge', '<!doctype html><title>Just a moment...</title><p>Checking your browser</p><p>Ray 1.2.3.4</p>'],
    ['a maintenance page', html('<h1>Maintenance: May 6, 2025</h1><p>Back soon</p>')],
    ['an empty shell', '<html><div id="root"></div></html>'],
  ])('fails on %s, and emits nothing when the page returns', async (_name, wall) => {
    const { watched, publish } = await watching(NEW + OLD, { since: '1.1.0' });
    await expect(publish(wall)).rejects.toThrow('No release notes were found');
    expect(await publish(`${NEW + OLD}\n`)).toEqual([]);
    expect(watched.captures).toHaveLength(1);
  });

  it('fails when the selector stops matching', async () => {
    const { publish } = await watching(html('<div id=log><h2>1.0.0</h2></div>'), { options: { selector: '#log' } });
    await expect(publish(html('<h2>1.0.0</h2>'))).rejects.toThrow('matches nothing');
  });

  it('asks conditionally, with the latest validators', async () => {
    const { watched, page, requests } = await watching(OLD);
    page.headers = { etag: '"b"' };
    await watched.collect();
    expect(await watched.collect()).toEqual([]);
    expect(requests.at(-1).headers['if-none-match']).toBe('"b"');
  });
});

describe('feeds', () => {
  it('keeps ten items that share one GUID', async () => {
    const { publish } = await watching(feed());
    const items = Array.from({ length: 10 }, (_, index) => ['same', 'Update', `Change ${index}`]);
    expect(new Set((await publish(feed(...items))).map(({ id }) => id)).size).toBe(10);
    expect(await publish(feed(...items.toReversed()))).toEqual([]);
    expect(await publish(feed(['same', 'Update', 'One more'], ...items))).toHaveLength(1);
  });

  it('follows an item through a new title, a new date and a new GUID', async () => {
    const { publish } = await watching(feed());
    const [{ id }] = await publish(feed(['a', 'Exports']));
    expect(await publish(feed(['a', 'Bulk exports']))).toMatchObject([{ id }]);
    expect(await publish(feed(['a', 'Bulk exports', 'Text', '07']))).toMatchObject([{ id }]);
    expect(await publish(feed(['b', 'Bulk exports', 'Text', '07']))).toEqual([]);
  });

  it('takes a second post of the day for another post, even if the first has left the feed', async () => {
    const { publish } = await watching(feed());
    const [{ id }] = await publish(feed(['a', 'Exports']));
    expect((await publish(feed(['b', 'Imports'])))[0].id).not.toBe(id);
  });
});

describe('Deprecation and Sunset headers', () => {
  it('become one spec with an artifact of their own, revised when the date moves', async () => {
    const { watched, page } = await watching(OLD);
    page.headers = {
      deprecation: '@1688169599',
      sunset: 'Wed, 11 Nov 2026 11:11:11 UTC',
      link: '</page/2>; rel="next", </v2/changes>; title="a, b"; rel="successor-version"',
    };
    const [spec] = await watched.collect();
    expect(spec.changes).toMatchObject([
      {
        severity: 'breaking',
        target: { method: 'GET', path: '/changes' },
        effectiveOn: '2023-06-30',
        sunsetOn: '2026-11-11',
        replacement: { path: expect.stringMatching(/\/v2\/changes$/) },
      },
    ]);
    expect(String(await watched.artifacts.get(spec.changes[0].evidence[0].sha256))).toMatch(
      /^Deprecation: @1688169599\nSunset: /,
    );
    expect(await watched.collect()).toEqual([]);
    page.headers.sunset = 'Fri, 01 Jan 2027 00:00:00 GMT';
    expect(await watched.collect()).toMatchObject([{ id: spec.id, changes: [{ sunsetOn: '2027-01-01' }] }]);
  });

  it.each([
    [{ deprecation: 'true' }, ['risky']],
    [{ sunset: 'soon' }, ['risky']],
    [{ deprecation: 'false' }, []],
    [{ link: '</policy>; rel="sunset"' }, []],
  ])('reads %j', async (headers, severities) => {
    const { watched, page } = await watching(OLD);
    page.headers = headers;
    expect((await watched.collect()).map(({ changes }) => changes[0].severity)).toEqual(severities);
  });
});
