// Hosted services that the catalog has no file for. Their names only let an inventory say that they are not watched.

/** By kind. A service's other names follow its own after `=`. */
const NAMES = {
  models:
    'ai21 baseten cartesia deepinfra deepl fal=falai firecrawl jina=jinaai helicone langfuse langsmith llamacloud moonshot dashscope zhipu=zhipuai,bigmodel sambanova serpapi serper stability=stabilityai tavily e2b exa browserbase wandb',
  data: 'appwrite convex fauna=faunadb neon=neondatabase planetscale qdrant tinybird turso weaviate xata typesense meilisearch snowflake databricks',
  analytics:
    'axiom=axiomhq fullstory hotjar logrocket plausible pirsch rudderstack=rudder statsig growthbook openpanel matomo umami optimizely splitio flagsmith',
  monitoring:
    'airbrake appsignal betterstack=logtail bugsnag honeybadger honeycomb=honeycombio newrelic opsgenie raygun rollbar cronitor loggly',
  messages:
    'ably beehiiv buttondown convertkit customerio knocklabs liveblocks livekit mailerlite mailersend mailjet mattermost messagebird novu onesignal plivo pubnub pushover sparkpost telnyx vonage=nexmo webex=webexteamssdk marketo',
  identity:
    'descope frontegg hcaptcha kinde=kindeoss propelauth recaptcha stytch arcjet unkey pangea=pangeacyber akismet',
  payments:
    'coinbase dwolla flutterwave gocardless klarna mercadopago paystack polar=polarsh recurly revenuecat taxjar avalara easypost shippo quickbooks=intuit',
  content:
    'datocms giphy hygraph imagekit imgix pexels prismic=prismicio sanity storyblok unsplash uploadcare uploadthing vimeo webflow',
  work: 'calendly clickup freshdesk helpscout inngest pipedrive plain=teamplain servicenow todoist trello typeform zoho triggerdev retraced=retracedhq',
  others: 'bitly clearbit ipinfo maxmind openweathermap=openweather pinterest reddit=praw,snoowrap tiktok tumblr yelp',
};

const SERVICES = new Map(
  Object.values(NAMES)
    .flatMap((names) => names.split(' '))
    .flatMap((entry) => {
      const [id = '', ...others] = entry.split(/[=,]/);
      return [id, ...others].map((name) => [name, id] as const);
    }),
);

/** `name` is in lower case, with no punctuation. */
export function otherServiceNamed(name: string): string | undefined {
  return SERVICES.get(name);
}
