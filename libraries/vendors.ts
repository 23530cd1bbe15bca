// Who makes, hosts and forwards models. One id can be sent to several vendors, and each retires it on a date of its own.
//
// A wrapper needs no row: the Vercel AI SDK, LangChain and LiteLLM name the vendor in a package, a class or a prefix.

export interface Vendor {
  /** The catalog's id, where the catalog has the vendor. */
  id: string;
  /** As code spells it in names and in prefixes such as `acme/atlas-2`, whatever the case and the separators. */
  names: string[];
  /** Matches the ids of the models that it makes. */
  makes?: RegExp;
  /** Others host its models too, since the weights are public. */
  hasOpenModels?: boolean;
  /** The makers whose models it hosts under its own schedule. `open` stands for all models with public weights. */
  hosts?: string[];
  /** Matches an id, with all that is written around it, in a form that only this vendor takes. */
  idForm?: RegExp;
}

const BEDROCK_MAKERS = 'anthropic|amazon|meta|cohere|mistral|ai21|stability|deepseek|openai|writer|qwen';
const CLOSED = ['openai', 'anthropic', 'google-gemini', 'xai'];

const hostsOf = (makers: string[], ids: string): Vendor[] =>
  ids.split(' ').map((id) => ({ id, names: [id], hosts: makers }));

export const VENDORS: readonly Vendor[] = [
  {
    id: 'openai',
    names: ['openai'],
    makes: /^(?:gpt-(?!oss)|chatgpt-|o\d\b|dall-e|sora-|tts-|(?:text|code)-(?:embedding-(?:ada|3)|davinci|moderation))/,
  },
  { id: 'anthropic', names: ['anthropic'], makes: /^claude-/ },
  {
    id: 'google-gemini',
    names: ['gemini', 'genai', 'generativeai', 'googleai', 'ai-sdk/google'],
    makes: /^(?:gemini|imagen|veo)-/,
  },
  { id: 'xai', names: ['xai'], makes: /^grok-/ },
  { id: 'cohere', names: ['cohere'], makes: /^(?:command|embed|rerank|c4ai)-/, hasOpenModels: true },
  { id: 'mistral', names: ['mistral'], makes: /^(?:open-)?\w+[sx]tral-/, hasOpenModels: true },
  { id: 'deepseek', names: ['deepseek'], makes: /^deepseek-(?:chat|coder|reasoner)/, hasOpenModels: true },
  { id: 'meta', names: ['facebook', 'fb', 'instagram', 'whatsapp', 'messenger', 'metagraph', 'metaapi', 'metaads'] },

  { id: 'azure-openai', names: ['azure', 'aoai'], hosts: ['openai', 'anthropic', 'open'] },
  {
    id: 'aws-bedrock',
    names: ['bedrock'],
    hosts: ['anthropic', 'open'],
    idForm: new RegExp(String.raw`(?:^|[/:.])(?:${BEDROCK_MAKERS})\.[a-z]|-v\d+:\d+$`),
  },
  { id: 'google-vertex', names: ['vertex'], hosts: ['anthropic', 'google-gemini', 'open'], idForm: /@\d{3,8}$/ },
  ...hostsOf([...CLOSED, 'open'], 'githubcopilot poe'),
  ...hostsOf(
    ['open'],
    'groq togetherai fireworks ollama huggingface replicate deepinfra cerebras sambanova perplexity nvidia cloudflare ' +
      'sagemaker databricks lmstudio vllm watsonx anyscale novita nebius siliconflow',
  ),
];

/** Gateways pass a request on to the vendor that the rest of the id names, so that vendor's dates hold. */
export const GATEWAY_PREFIX =
  /^(?:openrouter|litellm|litellm_proxy|vercel|vercel_ai_gateway|gateway|portkey|helicone)$/;

/** Parts of a prefix that name no vendor: a kind of resource, or the region of an inference profile. */
export const NEUTRAL_PREFIX =
  /^(?:models?|chat|responses|completion|converse|invoke|us|us-gov|eu|apac|jp|au|ca|global)$/;

/** Prefixes by which gateways mean a vendor, and which are too common to be a sign of it anywhere else. */
export const PREFIX_NAMES: Readonly<Record<string, string>> = { google: 'google-gemini', 'x-ai': 'xai' };

/** Words of a model's display name or id that do not tell it from another model. */
export const MODEL_NAME_FILLER = new RegExp(`^(?:${BEDROCK_MAKERS}|google|text|g1|model)$`);

/** Calls and settings that take a model's id only to choose a tokenizer. */
export const TOKENIZER = /tiktoken|tokeniz|encod(?:ing|er)_?(?:name_?)?for|token_?count|num_?tokens|splitter/i;
