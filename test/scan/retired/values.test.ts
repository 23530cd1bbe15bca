import { describe, expect, test } from 'vitest';
import { modelsRefusing } from '../../../diff/notes/retirements/parameters.ts';
import { expectUses, noticeOf } from './support.ts';

const openai = noticeOf('openai', 'gpt-4-32k', 'gpt-3.5-turbo', 'gpt-4o-2024-05-13', 'ada');
const KEY = { '.env.example': 'OPENAI_API_KEY=' };

describe('a retired value', () => {
  test('is a use in a template of any kind', async () => {
    const choice = '<option value="gpt-4-32k">Large</option> ← use';
    const views = ['hbs', 'handlebars', 'mustache', 'nunjucks', 'tmpl'].map((kind) => [`views/models.${kind}`, choice]);
    await expectUses(openai, {
      ...KEY,
      ...Object.fromEntries(views),
      'views/models.pug': "option(value='gpt-4-32k') Large ← use",
    });
  });

  test('is a use in a call, as a default and as a choice, and not where it is compared or priced', async () => {
    await expectUses(openai, {
      'app.tsx': `
        import OpenAI from 'openai';
        // model: 'gpt-4-32k'
        await client.chat.completions.create({ model: 'gpt-4-32k', temperature: 0 }); ← use
        const LOW_COST_MODEL = process.env.MODEL ?? 'gpt-3.5-turbo'; ← use
        const chosen = isLong
          ? 'gpt-4-32k' ← use
          : 'gpt-4o';
        export const OPTIONS = [
          { value: 'gpt-4-32k', ← use
            label: 'gpt-4-32k' },
        ];
        const menu = <option value="gpt-4-32k">Large</option>; ← use
        const PRICES = { 'gpt-4-32k': 0.06, 'gpt-3.5-turbo': { input: 1, output: 2 } };
        const PRICING = [{ model: 'gpt-4-32k', input: 6 }];
        const UPGRADES = { 'gpt-4-32k': 'gpt-4o' };
        const SHORT_NAMES = { large: 'gpt-4-32k' }; ← use
        const MODELS = { 'gpt-4-32k': 'GPT-4 (32k)' }; ← use
        const NO_TOOLS_MODELS = ['gpt-4-32k'];
        if (model === 'gpt-4-32k' || NO_TOOLS_MODELS.includes(model) || ['gpt-4-32k'].includes(model)) warn();
        switch (model) {
          case 'gpt-4-32k':
            return 'gpt-3.5-turbo'; ← use
        }
        type Model = 'gpt-4-32k' | 'gpt-4o';
        encodingForModel('gpt-4-32k');
        console.log('gpt-4-32k', PRICES['gpt-4-32k'], 'Try gpt-4-32k next');
        ask({ model: 'gpt-4-32k-next', prompt: 'gpt-4-32k' }, 'gpt-4o');`,
      'app.py': `
        import openai
        def ask(prompt, model: str = "gpt-4-32k"): ← use
            """Asks a model.

            ask("Hello", model="gpt-4-32k")
            """
            if model in ("gpt-4-32k", "gpt-4o") or model.startswith("gpt-3.5-turbo"):
                return LIMITS.get("gpt-4-32k")
            return os.getenv("MODEL", "gpt-4-32k") ← use
        LIMITS = [("gpt-4-32k", 32768)]
        parser.add_argument("--model", choices=["gpt-4-32k"], ← use
            help="gpt-4-32k")
        openai.Completion.create(engine="ada") ← use
        greet(name="ada")`,
    });
  });

  test('is judged in the same way in every language', async () => {
    await expectUses(openai, {
      ...KEY,
      'a.go': `
        import "github.com/sashabaranov/go-openai"
        const Large Model = "gpt-4-32k" ← use
        var limits = map[string]int{"gpt-4-32k": 32768}
        var offered = []string{"gpt-4o", "gpt-4-32k"} ← use
        func ask() {
          request := openai.ChatCompletionRequest{
            Model: openai.GPT3Dot5Turbo, ← use
          }
          switch model {
          case "gpt-4o", "gpt-4-32k", openai.GPT3Dot5Turbo:
          }
        }`,
      'a.rb': `
        client.chat(parameters: { model: "gpt-4-32k" }) ← use
        MODELS = %w[gpt-4o gpt-4-32k] ← use
        COSTS = { "gpt-4-32k" => 6 }
        when "gpt-4-32k" then 1`,
      'A.java': `
        import com.openai.models.ChatModel;
        class A {
          @Value("\${model:gpt-4-32k}") String model; ← use
          Params params = Params.builder().model(ChatModel.GPT_3_5_TURBO).build(); ← use
          boolean isLarge() { return "gpt-4-32k".equals(model); }
          static { windows.put("gpt-4-32k", 32768); }
        }`,
      'A.kt': `
        val request = Request(model = ModelId("gpt-4-32k")) ← use
        val size = when (model) { "gpt-4-32k" -> 32 }
        val sizes = mapOf("gpt-4-32k" to 32)`,
      'a.php': `
        <?php
        $request = ['model' => 'gpt-4-32k']; ← use
        if (in_array($model, ['gpt-4-32k'])) {}`,
      'A.cs': `
        public string Model { get; set; } = "gpt-4-32k"; ← use
        var size = model switch { "gpt-4-32k" => 32 };`,
      'a.rs': `
        let request = Args::default().model("gpt-4-32k".to_string()); ← use
        match model { "gpt-4-32k" | "gpt-3.5-turbo" => 1 }
        #[cfg(test)]
        mod tests { fn asks() { ask("gpt-4-32k"); } }`,
    });
  });

  test('is found in settings, workflows, scripts and the code cells of notebooks', async () => {
    const cell = (type, line) =>
      `{ "cell_type": "${type}", "outputs": ["gpt-4-32k"], "source": [${JSON.stringify(line)}] }`;
    const written = await expectUses(openai, {
      '.env.example': '# MODEL=gpt-4-32k\nOPENAI_MODEL=gpt-4-32k ← use',
      'config.yaml': `
        llm:
          model: gpt-4-32k ← use
          description: It's gpt-4-32k
          fallbacks:
          - gpt-4-32k ← use
        prices:
          gpt-4-32k:
            input: 6`,
      'config.toml': '[chat]\nmodel = "gpt-4-32k" ← use',
      'appsettings.json': '{ "Chat": { "Model": "gpt-4-32k" } } ← use',
      'answer.json': '{ "model": "gpt-4-32k", "usage": {} }',
      '.github/workflows/review.yml': 'steps:\n  - run: review --model gpt-4-32k . ← use',
      'compose.yml': `environment:\n  - MODEL=\${MODEL:-gpt-4-32k} ← use`,
      Dockerfile: 'ENV MODEL gpt-4-32k ← use',
      'run.sh': `echo "Uses gpt-4-32k"\ncurl -d '{"model": "gpt-4-32k"}' "$URL" ← use`,
      'study.ipynb': `{ "cells": [
        ${cell('markdown', 'model="gpt-4-32k"')},
        ${cell('code', '# model="gpt-4-32k"\n')},
        ${cell('code', 'print("a\\n"); ask(model="gpt-4-32k")\n')} ← use
      ] }`,
      'README.md': 'model: gpt-4-32k',
      'spec/answers/ask.yml': 'model: gpt-4-32k',
      'tapes/ask.yml': '---\nhttp_interactions:\n- model: gpt-4-32k',
      'index.js': "export * from './ada';\nroute('/gpt-4-32k');",
      'tests/ask.py': 'ask(model="gpt-4-32k")',
      'locales/de.json': '{ "large": "gpt-4-32k" }',
    });
    expect(new Set(written)).toEqual(new Set(['gpt-4-32k']));
  });

  test('is a choice in a list outside which nothing is accepted', async () => {
    await expectUses(openai, {
      ...KEY,
      'a.py': `
        LARGE = ["gpt-4-32k"] ← use
        if model not in LARGE:
            raise ValueError(model)
        if model not in ["gpt-4-32k"]: ← use
            raise ValueError(model)
        if model not in ["gpt-4-32k"]:
            use_tools()`,
      'a.js': "const supportModels = ['gpt-4-32k']; ← use\nconst isKnown = supportModels.includes(model);",
    });
  });

  test('is a default in forms that look like a comparison, a label or a table', async () => {
    await expectUses(openai, {
      ...KEY,
      'a.rs': 'let model = env::var("MODEL").unwrap_or_else(|_| "gpt-4-32k".into()); ← use',
      'a.js':
        "const context = { model: 'gpt-4-32k', temperature: 1, n: 1 }; ← use\nsave({ id: 1, name: 'gpt-4-32k' }); ← use",
      'A.java': 'import static com.openai.models.ChatModel.GPT_4_32K;\nbuilder.model(GPT_4_32K); ← use',
      'application.yml': `model: \${chat.model:gpt-4-32k} ← use\nlarge: &large gpt-4-32k ← use`,
    });
  });

  test('is in doubt as a key of a table that may be a list of choices', async () => {
    await expectUses(openai, {
      ...KEY,
      'a.js': `
        export const chatModels = { 'gpt-4-32k': { tier: 'large', size: 32 } }; ← doubt
        export const modelInfo = { 'gpt-4-32k': { name: 'Large' } }; ← use
        const sizes = { 'gpt-4-32k': 32 }; ← use
        show(Object.keys(sizes));`,
    });
  });
});

describe('an id', () => {
  const anthropic = noticeOf('anthropic', 'claude-3-5-sonnet-20241022', 'claude-2.1');

  test('counts behind a prefix, in a URL, and as an alias of a dated id', async () => {
    const written = await expectUses(anthropic, {
      'a.py': `
        completion(model="anthropic/claude-2.1") ← use
        init_chat_model("anthropic:claude-3-5-sonnet-latest") ← use
        completion(model="openrouter/anthropic/claude-3.5-sonnet") ← use
        completion(model="claude-3-5-sonnet-20990101")`,
    });
    expect(written).toEqual(['claude-2.1', 'claude-3-5-sonnet-latest', 'claude-3.5-sonnet']);
    await expectUses(noticeOf('google-gemini', 'gemini-1.5-pro'), {
      'a.js': `
        fetch(\`https://generativelanguage.googleapis.com/v1/models/gemini-1.5-pro:generateContent?key=\${key}\`); ← use
        google('models/gemini-1.5-pro-002'); ← use
        vertex('gemini-1.5-pro');
        open('https://docs.example.com/models/gemini-1.5-pro');`,
    });
  });

  test('does not count at a vendor that has dates of its own', async () => {
    await expectUses(anthropic, {
      'a.py': `
        import anthropic
        invoke("us.anthropic.claude-3-5-sonnet-20241022-v2:0")
        completion(model="vertex_ai/claude-2.1")
        ask("claude-3-5-sonnet@20241022")`,
      'bots/arena/base.js': "export const URL = 'https://chat.arena.org/ask';",
      'bots/arena/large.js': "export const model = 'claude-2.1';",
    });
    const files = (own, hosted) => ({
      'a.py': `
        direct = ChatOpenAI(model="gpt-4-32k")${own}
        hosted = AzureChatOpenAI(model="gpt-4-32k")${hosted}`,
      'b.yaml': `
        - model: gpt-4-32k${hosted}
          provider: azure
        - provider: openai
          model: gpt-4-32k${own}`,
      'c.py': `
        from openai import AzureOpenAI
        client = AzureOpenAI()
        client.chat.completions.create(model="gpt-4-32k")${hosted}`,
    });
    await expectUses(openai, files(' ← use', ''));
    await expectUses(noticeOf('azure-openai', 'gpt-4-32k'), files('', ' ← use'));
  });

  test("counts for a host that is reached with another vendor's client", async () => {
    await expectUses(noticeOf('groq', 'llama3-70b-8192'), {
      'a.js': `
        const openai = new OpenAI({ baseURL: 'https://api.groq.com/openai/v1' });
        openai.chat.completions.create({ model: 'llama3-70b-8192' }); ← use
        ask('ollama/llama3-70b-8192');`,
    });
  });

  test('is matched to a model that a notice calls by its name', async () => {
    const named = ['Claude v2', 'Claude 3.5 Sonnet v1', 'Claude Opus 4', 'Amazon Titan Text G1 - Express'];
    await expectUses(noticeOf('aws-bedrock', ...named.map((name) => ({ what: 'model-name', name }))), {
      'a.py': `
        a = "anthropic.claude-v2" ← use
        b = "anthropic.claude-v2:1"
        c = "bedrock/eu.anthropic.claude-3-5-sonnet-20240620-v1:0" ← use
        d = "anthropic.claude-3-5-sonnet-20241022-v2:0"
        e = "us.anthropic.claude-opus-4-20250514-v1:0" ← use
        f = "us.anthropic.claude-opus-4-1-20250805-v1:0"
        g = "amazon.titan-text-express-v1" ← use`,
    });
  });

  test('counts where the code keeps its maker apart', async () => {
    await expectUses(noticeOf('aws-bedrock', 'amazon.nova-premier-v1:0'), {
      'a.js': "const model = { maker: 'amazon', baseId: 'nova-premier-v1:0' }; ← use",
    });
  });

  test('is in doubt where nothing shows whom it is sent to', async () => {
    await expectUses(noticeOf('acme', 'ember-1.0'), { 'a.rs': 'ask("ember-1.0"); ← doubt\nask("ember-1.0-mini");' });
  });
});

test('a parameter counts only beside a model that refuses it', async () => {
  const refused = { what: 'model-parameter', name: 'top_p', models: ['Claude Opus 4.6'], modelRange: 'after' };
  await expectUses(noticeOf('anthropic', refused), {
    'a.py': `
      import anthropic
      NEWEST = "claude-opus-4-7"
      client.messages.create(model=NEWEST, top_p=0.5) ← use
      client.messages.create(model="claude-opus-4-6", top_p=0.5)
      client.messages.create(model="claude-opus-4-7", top_p=None)`,
    'A.java': 'Params.builder().model("claude-opus-5").topP(0.5).build(); ← use',
  });
});

test("an SDK's deprecation note names the models that refuse a parameter", () => {
  const note = 'Deprecated. Models released after Claude Opus 4.6 do not support setting top_p.';
  expect(modelsRefusing('top_p', note)).toEqual({ models: ['Claude Opus 4.6'], modelRange: 'after' });
  expect(modelsRefusing('top_k', note)).toBeUndefined();
});

describe('values that are easy to miss', () => {
  test('finds each of a family', async () => {
    await expectUses(noticeOf('openai', 'gpt-4*'), {
      'ask.py': `
        import openai
        a = ask(model="gpt-4") ← use
        b = ask(model="gpt-4-turbo") ← use
        c = ask(model="gpt-4o")
        d = ask(model="gpt-4.1")`,
    });
  });

  test('doubts an id that is built from parts', async () => {
    await expectUses(noticeOf('anthropic', 'claude-3-opus-20240229'), {
      'ask.rb': `
        require "anthropic"
        ask(model: "claude-3-#{size}-20240229") ← doubt
        ask(model: "claude-3-" + size) ← doubt
        ask(model: "claude-4-#{size}")
        ask(model: "claude-#{name}")
        old = model.start_with?("claude-3-")`,
    });
  });

  test('searches seeds, the front matter of prompts, and generated code', async () => {
    await expectUses(noticeOf('openai', 'gpt-4-0314'), {
      'db/seed.sql': `
        -- It's no longer 'gpt-4-0314'.
        INSERT INTO bots (name, model) VALUES ('Ann''s', 'gpt-4-0314'); ← use
        CREATE TABLE chats (model text DEFAULT 'gpt-4-0314'); ← use
        UPDATE bots SET model = 'gpt-5' WHERE model = 'gpt-4-0314';
        INSERT INTO model_prices VALUES ('gpt-4-0314', 0.03);`,
      'prompts/summary.md': `
        ---
        model: gpt-4-0314 ← use
        ---
        model: gpt-4-0314`,
      'drizzle/0001_chats.sql': "ALTER TABLE chats ADD model text DEFAULT 'gpt-4-0314';",
      'blog/post.md': '---\nmodel: gpt-4-0314\n---\n',
      'src/generated/client.go': `
        var defaultModel = "gpt-4-0314" ← doubt
        var all = []string{"gpt-4-0314"}`,
    });
  });

  test('is not misled by doubled quotes, or by names that only look like those of prose', async () => {
    await expectUses(noticeOf('openai', 'gpt-4-0314'), {
      'Ask.cs': 'var body = @"{""model"": ""gpt-4-0314""}"; ← use',
      'tasks.rb': 'summary = "gpt-4-0314" ← use',
      'messages/ai.rb': 'ask(model: "gpt-4-0314") ← use',
      'docs/app/api/chat/route.ts': "ask({ model: 'gpt-4-0314' }); ← use",
      'docs/samples/ask.ts': "ask({ model: 'gpt-4-0314' });",
    });
  });

  test('finds the code of a notebook whose cells give their type last', async () => {
    await expectUses(noticeOf('openai', 'gpt-4-0314'), {
      'ask.ipynb': `
        {"cells": [
          {"source": ["m = 'gpt-4-0314'"], "metadata": {}, "cell_type": "code"}, ← use
          {"source": ["m = 'gpt-4-0314'"], "metadata": {}, "cell_type": "markdown"}
        ]}`,
    });
  });

  test('leaves the example of a setting alone', async () => {
    await expectUses(noticeOf('openai', 'gpt-4-0314'), {
      'fields.yaml': `
        model:
          example: gpt-4-0314
          default: gpt-4-0314 ← use`,
    });
  });
});
