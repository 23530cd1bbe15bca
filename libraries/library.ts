// What the scan and the runners may know of a library. README.md says how to add one.

import type { Ecosystem } from '../schema/provider.ts';
import type { ExchangeLayer, Runtime } from './runtime.ts';

export interface Library {
  /** Its key in a `fixtures.yaml`, and the name of its folder if it has a `shim.py`. */
  id: string;
  /** Absent for what exists in every language, as a hosted service does. */
  ecosystem?: Ecosystem;
  /** Matches its import specifiers. In Python, that is the top-level module. */
  packages?: RegExp;

  router?: Router;
  /** Exports that it calls because of their name or file. The first that fits counts. */
  exports?: ExportConvention[];
  /** Import prefixes that it defines, with the folders that each stands for. */
  aliases?: [prefix: RegExp, folders: string[]][];
  http?: HttpClientLibrary;
  validator?: Validator;
  /** What its functions do with their arguments, by a pattern for the dotted name. */
  functions?: [name: RegExp, model: FunctionModel][];
  /** Patterns for the dotted names of its calls, by the kind of effect that they have. */
  effects?: Partial<Record<EffectKind, RegExp>>;
  /** What a look-up gives when there is no row, by its stand-in's path. Undefined for any other path. */
  whenMissing?: (path: string) => null | [] | undefined;

  /** JavaScript: the working parts of a module. All its other members are stand-ins. */
  shim?: (runtime: Runtime, specifier: string) => object | undefined;
  /** JavaScript: names that need no import. */
  globals?: (runtime: Runtime) => object;
  /** JavaScript: what it adds to a handler's request and response. */
  exchange?: ExchangeLayer;
  /** Python: its folder has a `shim.py`. */
  hasPythonShim?: boolean;
}

/** How handlers are registered by a call or a decorator. Methods named after HTTP's are understood for every router. */
export interface Router {
  /** Shows that a file uses it, where the router's own import is out of sight. */
  mention?: RegExp;
  /** It is assumed for a router of its ecosystem when nothing shows another. */
  isDefault?: boolean;
  /** Further methods that take a route and a handler. */
  registers?: string[];
  /** Functions that take one handler and no route. */
  serves?: string[];
  /** Options that hold the handler. */
  handlerOptions?: string[];
  /** Its routes need not start with a slash. */
  hasBareRoutes?: boolean;
  /** The method of a route that states none. */
  defaultMethod?: string;
  /** The class decorator that gives a prefix to the routes of its methods, which may then have none of their own. */
  controller?: string;
  /** For each decorator of a parameter, the member of the request that it asks for, or '' for the request. */
  parameterDecorators?: Record<string, string>;
  /** Its handlers take their own arguments, and not a request and a response. */
  hasOwnArguments?: boolean;
  /** Methods that add middleware for the routes after them. */
  middleware?: string[];
  /** Options of a route that hold middleware. */
  middlewareOptions?: string[];
}

export interface ExportConvention {
  /** What reports call the framework. The default is the library's id. */
  framework?: string;
  /** Its first group is the route. */
  file: RegExp;
  name: RegExp;
  /** Matches the function's parameters, joined by commas. */
  parameters?: RegExp;
  /** Matches the file's text. */
  text?: RegExp;
  /** The function takes its own arguments, and not a request and a response. */
  hasOwnArguments?: boolean;
}

export interface HttpClientLibrary {
  /** Matches the name of a function that sends a request, whether it is imported or passed in. */
  callee?: RegExp;
  /** It gives a response that holds the body, and never the body itself. */
  isEnvelope?: boolean;
  /** Options that hold the base URL. */
  baseOptions?: string[];
  /** Methods that add to a request after it was begun, and give the same request. */
  chains?: string[];
  /** A class whose first argument is the base URL. */
  baseArgumentOf?: string;
}

/** A library that rejects a value which lacks a required key, even if no code reads that key. */
export interface Validator {
  /** Its functions that give the checked value back: in the named member of their result, or for '' as it is. */
  results?: Record<string, string>;
  /** Matches the builders that let a key be missing. */
  optional?: RegExp;
  /** Matches the builders that make a key required. Where this is set, a key is optional without one. */
  required?: RegExp;
  /** Matches a setting that makes keys required by default after all, anywhere in the schema's or the check's file. */
  allRequired?: RegExp;
  /** Matches a key whose own spelling makes it optional, or a type written as text that does. */
  optionalText?: RegExp;
  /** For schemas that are classes: the key that a field requires, from its name and the text that declares it. */
  requiredKey?: (name: string, declaration: string) => string | undefined;
  /** The keyword by which a schema's constructor takes the value. */
  valueKeyword?: string;
}

export type EffectKind = 'response' | 'email' | 'queue' | 'http' | 'database' | 'log';

export type FunctionModel =
  /** Gives its first argument, a copy of it, or some of its items. */
  | 'same'
  /** Parses its first argument as JSON. */
  | 'parsesJson'
  /** Makes a form or a query string of its first argument. */
  | 'form'
  /** Calls its first argument with the others. */
  | 'runs'
  /** Gives a pair of an error and its first argument's result. */
  | 'errorAndResult'
  /** Reads the path that its second argument names, with a default as the third. */
  | 'readsPath'
  /** Gives an object with the members that its further arguments name. */
  | 'picks'
  // The rest take a collection, and a callback or a path for its items.
  | 'filters'
  | 'finds'
  | 'maps'
  | 'indexes'
  | 'groups'
  | 'visits';
