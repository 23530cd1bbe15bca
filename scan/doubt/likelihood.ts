// Whether what left the scan's sight at an exit could be the value that a changed name is used on. The more common
// the name, the more evidence it takes.
import { escapePattern } from '../../languages/code-text.ts';
import { foldedSingular } from '../../text/names.ts';
import { spells } from '../contract/changes.ts';
import { sinkKindOf } from '../flow/sinks.ts';
import type { Repository } from '../modules/repository.ts';
import type { Trail } from '../values/trail.ts';
import { textsOf } from '../values/values.ts';
import { type Channels, callsOn } from './channels.ts';
import { type Content, namesOwner, ownerWordsOf } from './contents.ts';
import type { Exit } from './exits.ts';
import { isCommon, OwnNames } from './own-names.ts';
import type { Unexplained } from './unexplained.ts';

/** One change that is inside what leaves at one exit. */
export interface Loss extends Content {
  exit: Exit;
}

export class Likelihood {
  readonly #ownNames: OwnNames;

  constructor(
    private readonly repository: Repository,
    private readonly channels: Channels,
  ) {
    this.#ownNames = new OwnNames(repository);
  }

  /** `unlikely`: only the name suggests it, and that is a common word or a field of the application's own. */
  of(loss: Loss, use: Unexplained): 'possible' | 'unlikely' | undefined {
    const { exit, change, under } = loss;
    const { kind, name, member } = change.target;
    const isOnOwner = kind !== 'value' && namesOwner(loss, use.path.at(-1));
    if (kind === 'symbol') return use.isCalled && use.name === name && isOnOwner ? 'possible' : undefined;
    const isSameUse = !use.isCalled && use.member === (kind === 'value' ? member : undefined);
    if (!isSameUse || !spells(use.name, name, change)) return undefined;

    const isDistinctive = kind !== 'value' && !isCommon(use.name);
    if (exit.isRelay) {
      if (!(isDistinctive || isOnOwner) || !isFromUrlNamedAfter(loss, use)) return undefined;
      return this.#ownNames.has(use.name) ? 'unlikely' : 'possible';
    }
    const isUnderKey = under !== undefined && use.path.some((step) => foldedSingular(step) === foldedSingular(under));
    const isOnPath = under === undefined || isUnderKey;
    if (this.channels.isOutcome(exit, use) && (isDistinctive || (loss.isLoose ? isOnOwner : isOnPath)))
      return 'possible';
    // What is stored or sent keeps its spelling.
    if (use.name !== name || exit.hasOnlyOutcome || (exit.isExport && exit.file === use.at.file)) return undefined;
    if (loss.isLoose)
      return isDistinctive && isFetched(loss, use) && !this.#ownNames.has(name) ? 'possible' : undefined;
    if (exit.isResponse && use.trails.length > 0 && use.trails.every(isFromDatabase)) return undefined;

    if (isOnPath && this.channels.isShared(exit, use)) return 'possible';
    // A key that is merely the type's name is one that the application's own objects go by too.
    if (isUnderKey && !namesOwner(loss, under)) return 'possible';
    if ((isDistinctive || isOnOwner) && !this.#ownNames.has(name)) return 'possible';
    return kind !== 'value' && (isDistinctive || isOnPath) ? 'unlikely' : undefined;
  }

  /** Whether a file that has the changed name is worth parsing, by a quick look for the same evidence in its text. */
  mayBeIn(file: string, loss: Loss): boolean {
    const { exit, change, under } = loss;
    const { kind, name = '' } = change.target;
    const text = this.repository.text(file);
    const follows = (word: string) =>
      new RegExp(`${escapePattern(word)}(?:\\w*[^\\w\\s]+){1,3}${escapePattern(name)}\\b`, 'i').test(text);
    const isOnOwner = () => ownerWordsOf(loss).some(follows);
    if (exit.isRelay) return ownerWordsOf(loss).some((word) => text.includes(`/${word.replace(/y$/, '')}`));
    if (exit.hasOnlyOutcome) return file === exit.file && (!isCommon(name) || isOnOwner());
    if (kind === 'symbol') return isOnOwner();
    if (loss.isLoose)
      return !isCommon(name) && ownerWordsOf(loss).some((word) => text.includes(word)) && !this.#ownNames.has(name);
    if (!isCommon(name) && kind !== 'value') return true;
    if (isOnOwner() && !this.#ownNames.has(name)) return true;
    if (under !== undefined && !text.includes(under)) return false;
    return (
      (under !== undefined && !namesOwner(loss, under) && follows(under)) ||
      this.channels.marksOf(exit).some((mark) => text.includes(mark)) ||
      ((!exit.isResponse || exit.takenBy !== undefined) &&
        this.repository.importersOf(exit.file, new Set([name])).includes(file))
    );
  }
}

/** A client that went out of sight comes back as something that is called, by way of the owner's name. */
function isFetched(content: Content, { path, trails }: Unexplained): boolean {
  const isCalled = trails.some((trail) => callsOn(trail).length > 0 && !isFromDatabase(trail));
  return isCalled && path.some((step) => namesOwner(content, step));
}

function isFromUrlNamedAfter(content: Content, { trails }: Unexplained): boolean {
  const texts = trails.flatMap(callsOn).flatMap(({ given }) => textsOf(given.positional[0]));
  return texts.some((url) =>
    url
      .split('/')
      .slice(1)
      .some((segment) => namesOwner(content, segment.replace(/\?.*/, ''))),
  );
}

function isFromDatabase(trail: Trail): boolean {
  return sinkKindOf(trail.names().join('.')) === 'database';
}
