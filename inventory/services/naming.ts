// The name of the service that a host, a setting or a package may belong to. Pure.
import { folded } from '../../text/names.ts';

const words = (...lists: string[]) => new Set(lists.join(' ').split(' '));

const NOT_PUBLIC = /(?:^|\.)(?:local|localhost|internal|test|example|invalid|lan|svc|[^a-z]*|.*\*)$/;
/** As in `co.uk` and `com.br`. */
const COUNTRY_SUFFIX = /\.(?:co|com|org|net|gov|ac)\.[a-z]{2}$/;
const NO_SERVICE = words(
  // Placeholders.
  'example examples domain yourdomain mydomain mycompany yourcompany company myapp yourapp mysite yoursite site website acme foo test host server url custom xxx',
  // Schemas and standards.
  'w3 schema jsonschema schemastore xmlsoap oasisopen ietf purl openid apache opensource',
  // CDNs and registries.
  'jsdelivr unpkg cdnjs esm skypack gstatic githubusercontent googleusercontent cloudfront npmjs yarnpkg pypi nuget gravatar shields',
  // Tunnels, and platforms at which an application has an address of its own.
  'ngrok ngrokfree herokuapp azurewebsites onrender workers pages',
);

/** `eu.api.acme.co.uk` gives `acme`. Undefined for a host that is private, made up, or serves only files. */
export function domainNameOf(host: string): string | undefined {
  const name = host.replace(COUNTRY_SUFFIX, '.').split('.').at(-2);
  if (!name || NOT_PUBLIC.test(host) || name.includes('*') || /^(?:your|my)-|example/.test(name)) return undefined;
  return NO_SERVICE.has(folded(name)) ? undefined : folded(name);
}

/** Only a service gives these out. A bare `_KEY`, `_TOKEN` or `_SECRET` is as often the application's own. */
const ISSUED = /_(?:API_(?:KEY|TOKEN|SECRET)|APIKEY|ACCESS_TOKEN|CLIENT_(?:ID|SECRET)|SITE_KEY|PUBLISHABLE_KEY)$/;
/** First words that say what a credential is for, and not whose it is. */
const ROLES = words(
  'api app application admin internal external private public default custom master root main global shared system service server client backend frontend web mobile site platform project account user bot agent worker my your our the new old legacy primary secondary fallback',
  'feature flag test testing dev development staging prod production local demo mock fake dummy e2e ci debug example sandbox live enable enabled use has is no require required disable allow',
  'auth oauth oauth2 oidc openid sso saml scim ldap jwt session cookie csrf login identity idp secret access encryption signing license captcha',
  'db database cache queue storage s3 bucket cdn cms smtp mail email sms push webhook cron proxy gateway search index vector payment payments billing analytics metrics telemetry log logs logging monitoring otel maps map geo geocoding weather news translate translation notification notifications upload image video pdf',
  'ai llm model models chat embedding embeddings rerank reranker provider generic tts stt speech vision ocr rag mcp tool tools plugin',
  // What teams run themselves.
  'postgres mysql mongo mongodb redis elastic elasticsearch opensearch minio rabbitmq kafka keycloak nextauth django rails ollama litellm grafana',
);

export interface SettingOwner {
  /** Its first word, then its first two as one: a name may be written `OPEN_WEATHER`. */
  names: string[];
  /** The setting alone shows an outside service. */
  isIssued: boolean;
}

export function ownerOfSetting(setting: string): SettingOwner {
  const [first = '', second = ''] = setting.toLowerCase().split('_');
  return { names: [first, first + second], isIssued: ISSUED.test(setting) && first.length > 2 && !ROLES.has(first) };
}

/** Words of a package's name that say for what language or framework it is. */
const PACKAGING = words(
  'sdk api client lib core js ts node nodejs browser web react next nextjs nuxt vue svelte express javascript typescript',
  'py python django flask go golang ruby rails rpm php laravel java kotlin dotnet net rs rust com io ai',
);

/** The names of the service whose client a package would be: its scope or group, and the rest without packaging. */
export function ownersOfPackage(name: string): string[] {
  if (name.startsWith('@types/')) return [];
  // Elsewhere than in npm, the part before a `/` is an account, which may publish anything.
  const parts = (name.startsWith('@') ? name : name.replace(/.*\//, '')).split(/[/:]/);
  const bare = (part: string) =>
    part
      .toLowerCase()
      .split(/[^a-z\d]+/)
      .filter((word) => !PACKAGING.has(word));
  return parts.map((part) => bare(part).join('')).filter(Boolean);
}
