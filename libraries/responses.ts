/** `json` and `redirect`, as the frameworks that build on Fetch's `Response` offer them. */
export function responseBuilders(Kind: typeof Response = Response) {
  return {
    json: (body: unknown, init?: ResponseInit | number) =>
      new Kind(JSON.stringify(body), typeof init === 'number' ? { status: init } : init),
    redirect: (url: unknown) => new Kind(null, { status: 307, headers: { location: String(url) } }),
  };
}
