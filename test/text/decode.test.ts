import { expect, test } from 'vitest';
import { decodeText } from '../../text/decode.ts';

test('a byte order mark outranks a declared charset, which outranks UTF-8', () => {
  expect(decodeText(Buffer.from('é'))).toBe('é');
  expect(decodeText(Buffer.from('é', 'latin1'), 'iso-8859-1')).toBe('é');
  expect(decodeText(Buffer.from('\ufeffé'), 'iso-8859-1')).toBe('é');
  expect(decodeText(Buffer.from('\ufeffé', 'utf16le'))).toBe('é');
  expect(decodeText(Buffer.from('\ufeffé', 'utf16le').swap16())).toBe('é');
});
