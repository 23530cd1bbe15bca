/** A JSON OpenAPI 3 document with `copies` separate copies of every path, webhook and component. */
export function enlarge(text: string, copies: number): string {
  const whole = JSON.parse(text);
  const kinds = Object.keys(whole.components);
  const sections = ['paths', 'webhooks', 'x-webhooks'].filter((section) => whole[section]);
  for (let copy = 1; copy < copies; copy++) {
    const { components, ...rest } = JSON.parse(text.replace(/"#\/components\/\w+\//g, `$&c${copy}-`));
    const add = (target: Record<string, unknown>, entries: object, prefix: string) => {
      for (const [name, value] of Object.entries(entries)) target[prefix + name] = value;
    };
    for (const kind of kinds) add(whole.components[kind], components[kind], `c${copy}-`);
    for (const section of sections) add(whole[section], rest[section], `/c${copy}`);
  }
  return JSON.stringify(whole, null, 2);
}
