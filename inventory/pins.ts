// Finds the API versions that code asks for, in the ways that the catalog describes.

import type { FileSource } from '../checkout/files.ts';
import { type Code, escapePattern, matchesIn, placeOf } from '../languages/code-text.ts';
import { isTestFile, semanticsOf } from '../languages/languages.ts';
import { moduleOf } from '../providers/package-names.ts';
import { Outlines } from '../scan/outline/outlines.ts';
import { VersionForm } from '../scan/outline/version-form.ts';
import type { Provider } from '../schema/provider.ts';
import type { ClientUse, Inventory, VersionPin } from './inventory.ts';
import { PinPlaces, type PossiblePin } from './pin-places.ts';
import { type ProviderNames, SdkExpressions } from './sdk-expressions.ts';

/** A file's code, and where it imports the provider's SDK. */
export interface CodeUsing extends Code {
  importedAt: number[];
}

const LONGEST_IMPORT = 1000;

type Pins = Pick<Inventory, 'pins' | 'unpinnedClients'>;

/** The pins of one provider in a repository's code, and its clients that have none. */
export async function pinsOf(provider: Provider, files: CodeUsing[], source: FileSource): Promise<Pins> {
  const { id, apiVersion: versioning, packages } = provider;
  if (!versioning) return { pins: [], unpinnedClients: [] };
  const form = new VersionForm(versioning);
  const ownName = new RegExp(escapePattern(id.replace(/.*-/, '')), 'i');
  const mayPin = (code: CodeUsing) =>
    mayMakeClient(code) || ((code.importedAt.length > 0 || ownName.test(code.text)) && form.mayBePinnedIn(code.text));
  const concerned = files.filter(mayPin);
  const code = concerned.filter(({ path }) => semanticsOf(path));
  const settings = concerned.filter(({ path }) => !semanticsOf(path));
  const inSettings = settings.flatMap((file) => pinsInSettings(id, form, file));
  if (code.length === 0) return { pins: inSettings, unpinnedClients: [] };

  const modules = packages.map(moduleOf);
  const paths = code.map(({ path }) => path);
  const outlines = await Outlines.open(source, paths, modules);
  const subject = { id, form, outlines, ownName, modules, browserPackages: versioning.browserPackages };
  const found = code.map((file) => pinsInCode(subject, file));
  return {
    pins: [...inSettings, ...found.flatMap(({ pins }) => pins)],
    unpinnedClients: found.flatMap(({ unpinnedClients }) => unpinnedClients),
  };
}

/** Whether a word of the statements that import the SDK is ever called. Many files import it only for its types. */
function mayMakeClient({ text, importedAt }: CodeUsing): boolean {
  const statements = importedAt.map((index) => {
    const before = text
      .slice(Math.max(0, index - LONGEST_IMPORT), index)
      .split(/["';]/)
      .at(-1);
    return `${before} ${text.slice(index, index + LONGEST_IMPORT).split('\n', 1)[0]}`;
  });
  const words = new Set(statements.flatMap((statement) => statement.match(/\w+/g) ?? []));
  return (
    words.size > 0 &&
    new RegExp(String.raw`\b(?:${[...words].join('|')})(?:\.[A-Z]\w*|\.default)?[(<]|Client\(`).test(text)
  );
}

/** In a file that is not parsed, such as one of settings, only a URL shows a version. */
function pinsInSettings(provider: string, form: VersionForm, code: Code): VersionPin[] {
  return [...(form.inPath ? matchesIn(code, form.inPath) : [])].map(({ 0: whole, 1: version = '', index }) => {
    const place = placeOf(code, index);
    const start = index + whole.indexOf(version);
    const writtenAt = { ...place, start, end: start + version.length };
    return { provider, version, writtenAt, via: 'path', forSdk: false, shared: false, ...place };
  });
}

interface Subject extends ProviderNames {
  id: string;
  form: VersionForm;
  outlines: Outlines;
}

function pinsInCode(subject: Subject, { path: file, importedAt }: CodeUsing): Pins {
  const { id: provider, form, outlines } = subject;
  const outline = outlines.of(file);
  const sdk = new SdkExpressions(subject, outlines, outline, importedAt.length > 0);
  const places = new PinPlaces(form, sdk, outlines, outline);
  const exports =
    semanticsOf(file)?.exportsAllVariables || outline.all('name').some(({ name }) => /^(exports|module)$/.test(name));
  const shared = !isTestFile(file) && (exports || outline.isPartial);
  const clientAt = (offset: number): ClientUse => ({ provider, shared, file, line: outline.lineAt(offset) });

  const pinOf = ({ via, offset, values, isCertain, callLine, forSdk }: PossiblePin): VersionPin[] => {
    // `null` leaves the choice to the SDK.
    if (values.every(({ kind }) => kind === 'nothing')) return [];
    const versions = values.flatMap((value) => form.versionOf(value) ?? []);
    const [first] = versions;
    if (!first && !isCertain) return [];
    const isFixed = versions.length === values.length && versions.every(({ version }) => version === first?.version);
    const inRequest = via === 'header' || via === 'path';
    return [
      {
        ...clientAt(offset),
        ...(isFixed ? first : { version: undefined, candidates: versions }),
        via,
        callLine,
        forSdk: forSdk ?? (sdk.importsSdk || !inRequest),
        shared: shared && callLine === undefined,
      },
    ];
  };

  const clients = outline.all('call').filter((call) => sdk.makesClient(call));
  const pins = places.written().flatMap(pinOf);
  const pinsClients = () => pins.some(({ callLine, forSdk }) => forSdk && callLine === undefined);
  if (!pinsClients()) pins.push(...clients.flatMap((call) => places.passedOptions(call)).flatMap(pinOf));
  if (pins.length === 0) pins.push(...places.unreadable().flatMap(pinOf));
  return { pins, unpinnedClients: pinsClients() ? [] : clients.map(({ start }) => clientAt(start)) };
}
