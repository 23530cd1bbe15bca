// Which functions a framework calls: by how they are registered, decorated or exported.

import { ecosystemOf, semanticsOf } from '../../languages/languages.ts';
import type { ExportConvention, Library, Router } from '../../libraries/library.ts';
import { fromLibraries } from '../../libraries/lookup.ts';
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
type KnownRouter = Router & Pick<Library, 'id' | 'ecosystem' | 'packages'>;

const ROUTERS = fromLibraries<KnownRouter>(
  ({ id, ecosystem, packages, router }) => router && { id, ecosystem, packages, ...router },
);
const ROUTING = new Set(['all', 'use', 'route', ...ROUTERS.flatMap(({ registers = [] }) => registers)]);
const HANDLER_OPTIONS = ROUTERS.flatMap(({ handlerOptions = [] }) => handlerOptions);

/** `text` is that of the file with the call. */
export function registeredBy({ callee, given, at, calleeSpan }: OutsideCall, text: string): Handler[] {
  // A decorator is a call that was given the route, and whose result is given the function.
  const isDecorator = callee.step.kind === 'call';
  const registrar = isDecorator ? (callee.parent ?? callee) : callee;
  const verb = registrar.names().at(-1)?.split('.').at(-1) ?? '';
  const server = ROUTERS.find(({ serves }) => serves?.includes(verb));
  if (!server && !METHOD.test(verb) && !ROUTING.has(verb)) return [];
  const options = [
    given,
    ...callee
      .lineage()
      .reverse()
      .flatMap(({ step }) => (step.kind === 'call' ? step.given : [])),
  ];
  const isFunctionDecorator = isDecorator && semanticsOf(at.file)?.decoratesFunctions;
  const router = server ?? routerOf(callee, text, ecosystemOf(at.file));
  if (!router) return [];
  const route = options.flatMap(routesIn).find((path) => /^[/*]/.test(path) || router.hasBareRoutes);
  if (!server && route === undefined && !router.controller && !isFunctionDecorator) return [];

  const listed = options.flatMap(valuesOf).flatMap((value) => [fieldOf(value, 'methods'), fieldOf(value, 'method')]);
  const methods = textsOf(held('constant', listed)).map((method) => method.toUpperCase());
  const method = METHOD.test(verb)
    ? verb.toUpperCase()
    : (methods.find((name) => name !== 'GET') ?? methods[0] ?? router.defaultMethod);
  const receiver = /^([\w$.]+)\.\w+/.exec(text.slice(calleeSpan.start, calleeSpan.end))?.[1];
  const values = valuesOf(given).flatMap((value) => [value, ...HANDLER_OPTIONS.map((name) => fieldOf(value, name))]);
  return only('closure', joinAll(values)).map(({ definition }) => {
    const prefix = only('trail', definition.classDecorators).flatMap(({ step, parent }) =>
      step.kind === 'call' && parent?.name === router.controller ? routesIn(step.given) : [],
    );
    const whole = router.controller ? `/${[...prefix.slice(0, 1), route ?? ''].join('/')}`.replace(/\/+/g, '/') : route;
    const name = isDecorator || semanticsOf(at.file)?.exportsAllVariables ? definition.name : undefined;
    return { definition, at, framework: router.id, name, method, route: whole, receiver };
  });
}

function routesIn(given: Arguments): string[] {
  return textsOf(joinAll([given.positional[0] ?? [], ...valuesOf(given).map((value) => fieldOf(value, 'url'))]));
}

function routerOf({ root: { step } }: Trail, text: string, ecosystem: Library['ecosystem']): KnownRouter | undefined {
  const routers = ROUTERS.filter((router) => router.ecosystem === ecosystem);
  return (
    routers.find(({ packages }) => step.kind === 'import' && packages?.test(step.specifier)) ??
    routers.find(({ mention }) => mention?.test(text)) ??
    routers.find(({ isDefault }) => isDefault)
  );
}

type Convention = ExportConvention & { framework: Framework };

/** The first that fits counts. */
const CONVENTIONS: Convention[] = [
  ...fromLibraries(({ id, exports }) => exports?.map((convention) => ({ framework: id, ...convention }))),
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
      if (!convention || (!isOwn && (convention.framework === 'function' || semanticsOf(file)?.exportsAllVariables)))
        continue;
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
