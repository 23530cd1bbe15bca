import { expect, test } from 'vitest';
import { decodeDocument, decodeText } from '../../text/decode.ts';

test('a byte order mark outranks a declared charset, which outranks UTF-8', () => {
  expect(decodeText(Buffer.from('é'))).toBe('é');
  expect(decodeText(Buffer.from('é', 'latin1'), 'iso-8859-1')).toBe('é');
  expect(decodeText(Buffer.from('\ufeffé'), 'iso-8859-1')).toBe('é');
  expect(decodeText(Buffer.from('\ufeffé', 'utf16le'))).toBe('é');
  expect(decodeText(Buffer.from('\ufeffé', 'utf16le').swap16())).toBe('é');
});

test('a document is read in the charset that its answer declares, or else that it declares itself', () => {
  const feed = (declared, encoding) => Buffer.from(`<?xml version="1.0" encoding="${declared}"?>é`, encoding);
  expect(decodeDocument(feed('ISO-8859-1', 'latin1'))).toMatch(/>é$/);
  expect(decodeDocument(feed('ISO-8859-1', 'utf8'), 'text/xml; charset="UTF-8"')).toMatch(/>é$/);
  expect(decodeDocument(Buffer.from('<html><meta charset=windows-1252>é', 'latin1'))).toMatch(/>é$/);
});

test('a charset that is unknown, or that the bytes cannot be in, declares nothing', () => {
  expect(decodeDocument(Buffer.from('é'), 'text/plain; charset=utf8mb4')).toBe('é');
  expect(decodeDocument(Buffer.from('<?xml version="1.0" encoding="utf-16"?>é'))).toMatch(/>é$/);
});
