// Which functions a framework calls: by how they are registered, decorated or exported.

import type { EntryPoint, Framework } from '../site.ts';
import type { OutsideCall, SourceModule } from '../values/activation.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Arguments,
  contentOf,
  type Definition,
  fieldOf,
  held,
  joinAll,
  type Location,
  layersOf,
  only,
  textsOf,
  type Value,
  valuesOf,
} from '../values/values.ts';

export interface Handler extends Pick<EntryPoint, 'framework' | 'name' | 'method' | 'route' | 'receiver'> {
  definition: Definition;
  at: Location;
}

const METHOD = /^(get|post|put|patch|delete|head|options)$/i;
const ROUTING = /^(all|use|route|api_route|add_url_rule|add_api_route|path|re_path)$/;
/** These take one function, and no route. */
const SERVERS = new Map<string, Framework>([
  ['serve', 'fetch'],
  ['createServer', 'express'],
  ['onRequest', 'express'],
]);
const FRAMEWORKS: Framework[] = ['nest', 'hono', 'fastify', 'express', 'fastapi', 'flask', 'django'];

/** `text` is that of the file with the call. */
export function registeredBy({ callee, given, at, calleeSpan }: OutsideCall, text: string): Handler[] {
  // A decorator is a call that was given the route, and whose result is given the function.
  const isDecorator = callee.step.kind === 'call';
  const registrar = isDecorator ? (callee.parent ?? callee) : callee;
  const verb = registrar.names().at(-1)?.split('.').at(-1) ?? '';
  const server = SERVERS.get(verb);
  if (!server && !METHOD.test(verb) && !ROUTING.test(verb)) return [];
  const options = [
    given,
    ...callee
      .lineage()
      .reverse()
      .flatMap(({ step }) => (step.kind === 'call' ? step.given : [])),
  ];
  const isPython = at.file.endsWith('.py');
  const framework = server ?? frameworkOf(callee, text, isPython);
  const route = options
    .flatMap(routesIn)
    .find((path) => /^[/*]/.test(path) || framework === 'nest' || framework === 'django');
  if (!server && route === undefined && framework !== 'nest' && !(isPython && isDecorator)) return [];

  const listed = options.flatMap(valuesOf).flatMap((value) => [fieldOf(value, 'methods'), fieldOf(value, 'method')]);
  const methods = textsOf(held('constant', listed)).map((method) => method.toUpperCase());
  const method = METHOD.test(verb)
    ? verb.toUpperCase()
    : (methods.find((name) => name !== 'GET') ?? methods[0] ?? (framework === 'flask' ? 'GET' : undefined));
  const receiver = /^([\w$.]+)\.\w+/.exec(text.slice(calleeSpan.start, calleeSpan.end))?.[1];
  const values = valuesOf(given).flatMap((value) => [value, fieldOf(value, 'handler'), fieldOf(value, 'view_func')]);
  return only('closure', joinAll(values)).map(({ definition }) => {
    const prefix = only('trail', definition.classDecorators).flatMap(({ step, parent }) =>
      step.kind === 'call' && parent?.name === 'Controller' ? routesIn(step.given) : [],
    );
    const whole =
      framework === 'nest' ? `/${[...prefix.slice(0, 1), route ?? ''].join('/')}`.replace(/\/+/g, '/') : route;
    const name = isPython || isDecorator ? definition.name : undefined;
    return { definition, at, framework, name, method, route: whole, receiver };
  });
}

function routesIn(given: Arguments): string[] {
  return textsOf(joinAll([given.positional[0] ?? [], ...valuesOf(given).map((value) => fieldOf(value, 'url'))]));
}

function frameworkOf({ root: { step } }: Trail, text: string, isPython: boolean): Framework {
  const imported = step.kind === 'import' ? FRAMEWORKS.find((name) => step.specifier.includes(name)) : undefined;
  const mentioned = FRAMEWORKS.slice(1).find((name) => new RegExp(`\\b${name}`, 'i').test(text));
  return imported ?? mentioned ?? (isPython ? 'flask' : 'express');
}

interface Convention {
  framework: Framework;
  file: RegExp;
  name: RegExp;
  /** What the function's parameters, joined by commas, or the file's text must match. */
  parameters?: RegExp;
  text?: RegExp;
}

/** The first that fits. A file's first group is its route. */
const CONVENTIONS: Convention[] = [
  { framework: 'next-route', file: /(?:^|\/)app(\/.*)?\/route\.\w+$/, name: /^[A-Z]+$/ },
  {
    framework: 'next-api',
    file: /(?:^|\/)pages(\/api\/.*?)(?:\/index)?\.\w+$|(?:^|\/)api\/.*\.[cm]?[jt]s$/,
    name: /^default$/,
  },
  { framework: 'sveltekit', file: /(?:^|\/)routes(\/.*)?\/\+[\w.]*server\.\w+$/, name: /^([A-Z]+|load|actions\.\w+)$/ },
  { framework: 'remix', file: /(?:^|\/)routes(\/.*?)\.[jt]sx?$/, name: /^(loader|action)$/ },
  { framework: 'fetch', file: /\.[cm]?[jt]sx?$/, name: /^(default\.fetch|GET|POST|PUT|PATCH|DELETE|onRequest\w*)$/ },
  { framework: 'next-action', file: /\.[jt]sx?$/, name: /^\w+$/, text: /^\s*['"]use server['"]/m },
  {
    framework: 'django',
    file: /\.py$/,
    name: /^[a-z]\w*$|\.(get|post|put|patch|delete|create|list|retrieve|update)$/,
    parameters: /^request\b/,
    text: /django|rest_framework/,
  },
  {
    framework: 'lambda',
    file: /./,
    name: /^\w*(handler|main)$/i,
    parameters: /^_?event(,_?c(on)?te?xt?|$)/,
    text: /exports\.handler|export const handler|lambda|context|netlify/i,
  },
  { framework: 'express', file: /\.[cm]?[jt]s$/, name: /./, parameters: /^_?req(uest)?,_?res(ponse)?\b/ },
  { framework: 'function', file: /./, name: /^[^_%]/ },
];

export function exportedBy({ file, object }: SourceModule, text: string): Handler[] {
  const handlers: Handler[] = [];
  const visit = (value: Value, path: string[], key: Location | undefined): void => {
    for (const atom of value) {
      if (atom.kind === 'struct' && path.length < 2 && !(atom.isModule && path.length > 0)) {
        for (const { fields } of layersOf(atom))
          for (const [name, cell] of fields) visit(contentOf(cell), [...path, name], cell.key);
      }
      if (atom.kind !== 'closure' || path.at(-1) === 'constructor') continue;
      const { definition } = atom;
      const name = path.join('.') || 'default';
      const parameters = definition.node.parameters.map((parameter) => parameter.name).join();
      const fits = (rule: Convention) =>
        rule.file.test(file) &&
        rule.name.test(name) &&
        rule.parameters?.test(parameters) !== false &&
        rule.text?.test(text) !== false;
      const convention = CONVENTIONS.find(fits);
      const isOwn = definition.module.file === file;
      // A re-export is another name for a plain function, but may be what makes it a route.
      if (!convention || (!isOwn && (convention.framework === 'function' || file.endsWith('.py')))) continue;
      const route = convention.file.exec(file)?.[1]?.replace(/\/\([^/]*\)/g, '');
      const method = METHOD.exec(path.at(-1) ?? '')?.[0].toUpperCase();
      const { framework } = convention;
      const at = key ?? { file: definition.module.file, span: definition.node, statement: definition.node };
      handlers.push({ definition, at, framework, name, route, method: framework === 'function' ? undefined : method });
    }
  };
  visit(contentOf(object.fields.get('exports')), [], undefined);
  return handlers;
}
