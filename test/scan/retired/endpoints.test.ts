import { describe, expect, test } from 'vitest';
import { workingTree } from '../../../checkout/working-tree.ts';
import { assess } from '../../../repository/pull/assess.ts';
import { scanRepository } from '../../../scan/scan.ts';
import { openRepository, verifySpec } from '../../../verify/verify.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { catalog, expectUses, noticeOf } from './support.ts';

test("an RPC method is found in each SDK's spelling, and not at another service", async () => {
  const methods = ['files.upload', 'channels.*'].map((name) => ({ what: 'rpc-method', name }));
  await expectUses(noticeOf('slack', ...methods), {
    'a.py': `
      from slack_sdk import WebClient
      client = WebClient(token)
      client.files_upload(file=path) ← use
      client.files_upload_v2(file=path)
      client.api_call("files.upload") ← use
      client.channels_list() ← use
      channels.append(s3.upload_file(path))
      self.channels.list()
      dropbox.files_upload(data)
      requests.post("https://slack.com/api/channels.history") ← use
      open("channels.json")`,
    'a.js':
      "import { WebClient } from '@slack/web-api';\nawait web.files.upload({ file }); ← use\nweb.files.uploadV2({});",
    'a.go': 'import "github.com/slack-go/slack"\napi.UploadFileContext(ctx, file) ← use\napi.UploadFileV2(file)',
    'A.java': 'import com.slack.api.Slack;\nslack.methods(token).filesUpload(request); ← use',
    'a.sh': 'curl -F file=@a.png https://slack.com/api/files.upload ← use',
    'other.js': "import { GoogleGenAI } from '@google/genai';\nai.files.upload({ file });",
  });
});

test('a whole API is found by the paths that the catalog gives it, or by its name', async () => {
  const apis = ['Assistants API', 'Videos API'].map((name) => ({ what: 'api-name', name }));
  await expectUses(noticeOf('openai', ...apis), {
    'a.py': `
      from openai.types.beta.threads import Run
      client = OpenAI()
      client.beta.threads.runs.create_and_poll(id) ← use
      client.videos.create(prompt=text) ← use
      self.threads.append(db.threads.create())`,
    'inherited.rb': 'client.threads.runs.create(id) ← use\nheader("OpenAI-Beta", "assistants=v2") ← use',
    'passed.py': 'def run(client):\n    client.beta.assistants.create() ← use',
    'a.go': 'client := openai.NewClient(key)\nclient.CreateThreadAndRun(ctx) ← use\nstore.CreateThread(ctx)',
    'a.php':
      "<?php\nOpenAI::threads()->runs()->create($id); ← use\nHttp::post('https://api.openai.com/v1/threads/' . $id . '/runs'); ← use",
  });
});

test('an operation is found by its path, its method and its host', async () => {
  await expectUses(noticeOf('jira', { what: 'operation', method: 'GET', path: '/rest/api/3/search' }), {
    'jira.rb': `
      get("https://#{site}.atlassian.net/rest/api/3/search?jql=#{jql}") ← use
      http.get(base + "/rest/api/3/search") ← use
      http.post("#{base}/rest/api/3/search")
      http.get("#{base}/rest/api/3/search/jql")
      http.get("#{base}/rest/api/2/search")
      http.get("https://other.example.com/rest/api/3/search")
      raise "Could not get /rest/api/3/search"`,
  });
  await expectUses(noticeOf('spotify', { what: 'operation', method: 'GET', path: '/audio-features/{id}' }), {
    'A.kt': 'const val BASE = "https://api.spotify.com/v1"\nget("$BASE/audio-features/$id") ← use',
    'a.cs': 'using SpotifyAPI.Web;\nspotify.GetAudioFeatures(id); ← use',
    'routes.go': 'app.Get("/audio-features/:id", show)',
  });
});

test('an API version is found in a URL, a header, an option, a constant and a setting', async () => {
  const version = (name) => ({ what: 'api-version', name });
  const written = await expectUses(noticeOf('shopify', version('2023-04')), {
    'a.ts': `
      import { ApiVersion, shopifyApi } from '@shopify/shopify-api';
      shopifyApi({ apiVersion: ApiVersion.April23 }); ← use
      fetch(\`https://\${shop}/admin/api/2023-04/orders.json\`); ← use
      report({ month: '2023-04', day: '2023-04-01' });`,
    'a.py': 'import shopify\nshopify.Session(shop, "2023-04", token) ← use',
    'shopify.app.toml': '[webhooks]\napi_version = "2023-04" ← use',
    '.env.example': 'SHOPIFY_API_VERSION=2023-04 ← use\nPINECONE_API_VERSION=2023-04',
  });
  expect(written).toContain('April23');
  await expectUses(noticeOf('meta', version('v14.0')), {
    'api.go': 'const Version = "v14.0" ← use\nvar base = "https://graph.facebook.com/" + Version',
    'a.js': "fetch('https://graph.facebook.com/v14.0/me'); ← use\nfetch('https://cdn.example.com/v14.0/a.js');",
    'tools.yml': 'node-version: 14.0\nversion: v14.0',
  });
  await expectUses(noticeOf('linkedin', version('202409')), {
    'A.java': 'request.header("LinkedIn-Version", "202409"); ← use\nint month = 202409;',
  });
});

test('a header counts with its retired value alone', async () => {
  await expectUses(noticeOf('openai', { what: 'header', header: 'OpenAI-Beta', value: 'realtime=v1' }), {
    'a.js': `
      connect(url, { headers: { 'OpenAI-Beta': 'realtime=v1' } }); ← use
      connect(url, { headers: { 'OpenAI-Beta': 'realtime=v2' } });
      new WebSocket(url, ['realtime', 'openai-beta.realtime-v1']); ← use`,
    'a.go': 'request.Header.Set("OpenAI-Beta", "realtime=v1") ← use',
  });
});

test('the notice proof fails a use with no run, and gives its date and its last successor', async () => {
  const spec = noticeOf(
    'openai',
    { what: 'value', name: 'gpt-4-32k', successor: 'gpt-4-turbo' },
    { what: 'value', name: 'gpt-4-turbo', successor: 'gpt-4o', sunsetOn: '2026-10-23' },
  );
  const dir = temporaryFolder({ 'a.go': 'openai.Ask("gpt-4-32k")\nopenai.Ask("gpt-4-turbo")' });
  const { report } = await verifySpec(dir, spec, { catalog, today: '2026-01-01', allowDraft: true });
  expect(report).toMatchObject({ verdict: 'FAIL', runs: [] });
  expect(report.sites).toMatchObject([
    { proof: 'notice', exposure: 'now', reason: '`gpt-4-32k` was retired on 2025-06-01. Its successor is `gpt-4o`.' },
    { proof: 'notice', exposure: 'date', reason: '`gpt-4-turbo` retires on 2026-10-23. Its successor is `gpt-4o`.' },
  ]);
});

test('pull shows the lines that the scan does, also when it runs nothing', async () => {
  const dir = temporaryFolder({ 'a.go': 'openai.Ask("gpt-4-32k")', 'app.yaml': 'model: gpt-4-32k' });
  const options = { catalog, today: '2026-01-01', allowDraft: true, scanOnly: true };
  const { findings } = await assess(await openRepository(dir, catalog), [noticeOf('openai', 'gpt-4-32k')], options);
  expect(findings.flatMap(({ sites }) => sites)).toMatchObject([
    { file: 'a.go', verdict: 'FAIL', proof: 'notice' },
    { file: 'app.yaml', verdict: 'FAIL', proof: 'notice' },
  ]);
});

describe('a range of versions', () => {
  test('takes in each version by its numbers', async () => {
    await expectUses(noticeOf('meta', { what: 'api-version', name: 'v12 and earlier' }), {
      'graph.rb': `
        get("https://graph.facebook.com/v9.0/me") ← use
        get("https://graph.facebook.com/v12.0/me") ← use
        get("https://graph.facebook.com/v13.0/me")
        get("https://example.com/v9.0/me")`,
    });
  });

  test('has both its ends, unless it stops before one', async () => {
    const ranges = ['2023-01 through 2023-10', 'before 2022-04'].map((name) => ({ what: 'api-version', name }));
    await expectUses(noticeOf('shopify', ...ranges), {
      '.env.example': `
        SHOPIFY_API_VERSION=2022-01 ← use
        SHOPIFY_API_VERSION=2022-04
        SHOPIFY_API_VERSION=2023-01 ← use
        SHOPIFY_API_VERSION=2023-07 ← use
        SHOPIFY_API_VERSION=2024-01`,
    });
  });
});

test('finds a version in a range whose ends have no letter', async () => {
  await expectUses(noticeOf('salesforce', { what: 'api-version', name: '21.0 through 30.0' }), {
    'query.rb': `
      get("https://acme.my.salesforce.com/services/data/v25.0/query") ← use
      get("https://acme.my.salesforce.com/services/data/v31.0/query")
      SALESFORCE_API_VERSION = "30.0" ← use
      price = 25.0`,
  });
});

test('finds a version whose number is kept apart', async () => {
  await expectUses(noticeOf('discord', { what: 'api-version', name: 'v6' }), {
    'discord.go': `
      var APIVersion = "6" ← use
      var base = "https://discord.com/api/v" + APIVersion
      var retries = 6`,
  });
});

test('doubts a method of the client that starts as a retired path does', async () => {
  const search = { what: 'operation', method: 'GET', path: '/rest/api/3/search', successor: '/rest/api/3/search/jql' };
  await expectUses(noticeOf('jira', search), {
    'issues.rb': `
      client = JIRA::Client.new(options)
      client.search_issues("project = A") ← doubt
      client.search_jql("project = A")
      index.search_issues("a")`,
  });
});

describe('an API known only by its name', () => {
  const uncheckedBy = async (...things) => {
    const dir = temporaryFolder({ 'ask.rb': 'OpenAI::Client.new.chat' });
    const { unchecked } = await scanRepository(dir, [noticeOf('openai', ...things)], {
      catalog,
      source: workingTree(dir),
    });
    return unchecked.map(({ blocking }) => blocking);
  };

  test('is not checked unless the catalog or the notice gives its paths', async () => {
    const unlisted = { what: 'api-name', name: 'Answers API' };
    expect(await uncheckedBy(unlisted)).toEqual([true]);
    expect(await uncheckedBy(unlisted, { what: 'operation', path: '/v1/ask' })).toEqual([false]);
    expect(await uncheckedBy({ what: 'api-name', name: 'Assistants API' })).toEqual([]);
  });
});
