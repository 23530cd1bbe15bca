import { describe, expect, it } from 'vitest';
import { PACKAGE_LIMITS, writeTarball } from '../../../../diff/sdk/package/tarball.ts';
import { readPypiSurface } from '../../../../diff/sdk/pypi.ts';
import { readPythonArchive } from '../../../../diff/sdk/python/archive.ts';
import { contentsOf, dedent, graphOf, wheel } from './packages.ts';

const namesIn = (graph, module = 'acme') => Object.keys(graph.types[module].members).sort();

describe('what a module exports', () => {
  it('follows re-exports out of private modules, and names a class by its shortest path', async () => {
    const graph = await graphOf({
      'acme/__init__.py': 'import os\nfrom typing import Any\nfrom ._client import Acme\nClient = Acme\n_hidden = 1',
      'acme/_client.py': 'from .billing._invoice import Invoice\nclass Acme:\n  def last(self) -> Invoice: ...',
      'acme/billing/__init__.py': 'from ._invoice import Invoice as Invoice',
      'acme/billing/_invoice.py': 'class Invoice:\n  total: int',
      'acme/tests/test_client.py': 'def test_it(): ...',
    });
    expect(Object.keys(graph.modules)).toEqual(['acme', 'acme.billing']);
    expect(namesIn(graph)).toEqual(['Acme', 'Client', 'billing']);
    expect(graph.types.acme.members.Client.type).toEqual({ ref: 'acme.Acme' });
    expect(graph.types['acme.Acme'].members.last.type.calls[0].returns).toEqual({ ref: 'acme.billing.Invoice' });
  });

  it('honours __all__ however it is built, in star imports too', async () => {
    const graph = await graphOf({
      'acme/__init__.py': 'from .parts import *\nfrom ._plain import *',
      'acme/parts.py': `
        from . import _more
        from ._more import *
        __all__ = ["a"] + _more.__all__
        __all__ += ("b",)
        __all__.append("c")
        a = b = c = unlisted = 1`,
      'acme/_more.py': '__all__ = ["d"]\nd = e = 1',
      'acme/_plain.py': 'import json\nf = _g = 1',
    });
    expect(namesIn(graph, 'acme.parts')).toEqual(['a', 'b', 'c', 'd']);
    expect(namesIn(graph)).toEqual(['a', 'b', 'c', 'd', 'f', 'parts']);
  });

  it("does not take an ordinary module's imports for exports", async () => {
    const graph = await graphOf({
      'acme/__init__.py': '',
      'acme/a.py': 'from .b import B\nfrom typing import TypeVar\nT = TypeVar("T")\nclass A(B): ...',
      'acme/b.py': 'class B: ...',
      'acme/shim.py': 'from acme.b import B',
    });
    expect([namesIn(graph, 'acme.a'), namesIn(graph, 'acme.shim')]).toEqual([['A'], ['B']]);
  });

  it('reads lazy import maps and TYPE_CHECKING blocks', async () => {
    const graph = await graphOf({
      'acme/__init__.py': `
        import typing
        if typing.TYPE_CHECKING:
            from ._a import Checked
        else:
            Checked = object()
        _lazy = {"A": "._a", "Renamed": "acme._a:B", "errors": ("acme._errors", True)}
        def __getattr__(name):
            if name == "Late":
                from ._a import Late
                return Late
            return load(_lazy[name])`,
      'acme/_a.py': 'class A: ...\nclass B: ...\nclass Checked: ...\nclass Late: ...',
      'acme/_errors.py': 'class Failure(Exception): ...',
    });
    const types = Object.entries(graph.types.acme.members).map(([name, { type }]) => `${name} ${type.ref}`);
    expect(types.sort()).toEqual([
      'A acme.A',
      'Checked acme.Checked',
      'Late acme.Late',
      'Renamed acme.Renamed',
      'errors acme.errors',
    ]);
    expect(namesIn(graph, 'acme.errors')).toEqual(['Failure']);
  });

  it('prefers a stub to its code, and an import to its fallback', async () => {
    const graph = await graphOf({
      'acme/__init__.py': 'try:\n  from ._fast import run\nexcept ImportError:\n  run = None',
      'acme/_fast.py': 'def run(x): ...',
      'acme/_fast.pyi': 'def run(x: int) -> str: ...',
    });
    expect(graph.types.acme.members.run.type.calls).toEqual([
      { parameters: [{ name: 'x', type: 'number' }], returns: 'string' },
    ]);
  });

  it('leaves out names that are kept only to raise', async () => {
    const graph = await graphOf({
      'acme/__init__.py': `
        class _Gone:
            def __call__(self, *args):
                raise RemovedInV1()
        Direct = _Gone()
        _OLD = ["Looped"]
        for _name in _OLD:
            globals()[_name] = _Gone()
        __all__ = _OLD
        def old():
            """Kept for the message."""
            raise RuntimeError("old() is no longer supported")
        def abstract():
            raise NotImplementedError`,
    });
    expect(namesIn(graph)).toEqual(['abstract']);
  });

  it('ends on circular imports, aliases and inheritance', async () => {
    const graph = await graphOf({
      'acme/__init__.py': 'from .a import *\nfrom . import b',
      'acme/a.py': 'from .b import *\nfrom .b import Y\nX = Y\nclass A(B): ...',
      'acme/b.py': 'from .a import *\nfrom .a import X\nY = X\nclass B(A):\n  constructor: int',
    });
    expect(graph.types['acme.A'].members).toEqual({ constructor: { type: 'number' } });
  });
});

describe('archives', () => {
  const sdist = (files) => readPypiSurface({ ...wheel({}), bytes: writeTarball(new Map(contentsOf(files))) });

  it('finds the package of an sdist under src/, and its Python requirement', async () => {
    const { graph, facts } = await sdist({
      'PKG-INFO': 'Name: acme\r\nRequires-Python: >=3.9, <4\r\n',
      'setup.py': 'raise SystemExit',
      'examples/demo/__init__.py': '',
      'src/corp/acme/__init__.py': 'x = 1',
      'src/corp/acme/_api_version.py': 'class V:\n  CURRENT = "2025-01-02.fir"',
    });
    expect(Object.keys(graph.modules)).toEqual(['corp', 'corp.acme']);
    expect(facts).toEqual({
      manifest: 'PKG-INFO',
      engines: { python: '>=3.9,<4' },
      apiVersion: { value: '2025-01-02.fir', location: 'src/corp/acme/_api_version.py:2' },
    });
  });

  it('reads a single module, and passes over the scripts beside a package', async () => {
    expect(Object.keys((await sdist({ 'setup.py': '', 'acme.py': '' })).graph.modules)).toEqual(['acme']);
    expect(Object.keys((await sdist({ 'release.py': '', 'sdk/__init__.py': '' })).graph.modules)).toEqual(['sdk']);
  });

  it('gives the same surface and lines with a byte order mark and CRLF', async () => {
    const code = dedent(`
      class Thing:
          """${'Long prose. '.repeat(20)}
          More.
          """
          size: "int"`);
    const read = (text) => readPypiSurface(wheel({ 'acme/__init__.py': text }));
    const [clean, saved] = [await read(code), await read(`\ufeff${code.replaceAll('\n', ' \r\n')}`)];
    expect(saved.graph).toEqual(clean.graph);
    expect(saved.locations.get(saved.graph.types['acme.Thing'].members.size)).toBe('acme/__init__.py:5');
  });

  it('names a file that is not valid Python, and does not claim to know all of it', async () => {
    const { graph, warnings, incomplete } = await readPypiSurface(
      wheel({ 'acme/__init__.py': 'def good(): ...\ndef (:' }),
    );
    expect(warnings).toEqual([expect.stringContaining('acme/__init__.py')]);
    expect(graph.types.acme.members).toHaveProperty('good');
    expect(incomplete.has(graph.types.acme)).toBe(true);
  });

  it('refuses a damaged or oversized wheel', async () => {
    const { bytes } = wheel({ 'acme/__init__.py': '#'.repeat(2 ** 21) });
    await expect(readPypiSurface({ ...wheel({}), bytes: bytes.subarray(0, 40) })).rejects.toThrow(
      /acme 1.0.0.*as a wheel/,
    );
    await expect(readPythonArchive(bytes, { ...PACKAGE_LIMITS, keptBytes: 2 ** 20 })).rejects.toThrow('limit of 1 MiB');
  });
});
