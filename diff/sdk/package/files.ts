import { decodeText } from '../../../text/decode.ts';

/** A package's files, by their path inside it. */
export type PackageFiles = ReadonlyMap<string, Uint8Array>;

export function textOfPackageFile(files: PackageFiles, file: string): string | undefined {
  const bytes = files.get(file);
  return bytes && decodeText(bytes);
}
