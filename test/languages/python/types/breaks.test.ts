import { describe, expect, test } from 'vitest';
import { foundAndMarked } from './upgrade.ts';

function upgrade(title: string, ...sides: Parameters<typeof foundAndMarked>) {
  test(title, async () => {
    const { found, marked } = await foundAndMarked(...sides);
    expect(found).toEqual(marked);
  });
}

const client = (...methods: string[]) => `class Client:\n${methods.map((method) => `  ${method}\n`).join('')}`;
const WITH_SEND = client('def send(self, text): return post(text)', 'def ping(self): return post()');
const WITHOUT_SEND = client('def ping(self): return post()');

describe('names', () => {
  upgrade(
    'modules, exports and settings that are gone, but not those that never were',
    { 'acme/__init__.py': 'base = ""\nkey = ""\nclass Gone: pass', 'acme/errors.py': 'class Failure(Exception): pass' },
    'key = ""',
    `
    import acme
    import acme.errors  # FAIL
    from acme import (
        key,
        Gone,  # FAIL
        never_was,
    )
    acme.key = "k"
    acme.base = "https://example.com"  # FAIL
    acme.mine = 1
    def unreached():
        return getattr(acme, "Gone")  # FAIL`,
  );
  upgrade(
    'names that a star import bound',
    'class Mail: pass\nclass Note: pass\nclass Card: pass',
    '__all__ = ["Mail"]\nclass Mail: pass\nclass Card: pass',
    `
    from acme import *
    print(Mail())
    Note()  # FAIL
    Card()  # FAIL`,
  );
  upgrade(
    'names and modules that are kept only to raise',
    { 'acme/__init__.py': `def init(key): setup(key)\n${WITH_SEND}`, 'acme/old.py': 'x = 1' },
    {
      'acme/__init__.py': `def init(*args):\n  text = "Use Client."\n  raise AttributeError(text)\n${client('def __init__(self): raise NotImplementedError(MIGRATION)')}`,
      'acme/old.py': 'raise ImportError("gone")',
    },
    `
    from acme import Client, init
    import acme.old  # FAIL
    init("k")  # FAIL
    Client()  # FAIL`,
  );
  upgrade(
    'a property that became a method, and the reverse',
    client('@property', 'def size(self): return 1', 'def name(self): return ""', 'def close(self): pass'),
    client('def size(self): return 1', '@property', 'def name(self): return ""', 'def close(self): pass'),
    `
    import acme
    client = acme.Client()
    print(client.size)  # FAIL
    print(client.name())  # FAIL
    at_exit(client.close)`,
  );
  upgrade(
    "the application's own module is not a script beside the package",
    { 'acme/__init__.py': '', 'shared/__init__.py': 'x = 1' },
    '',
    {
      'app.py': 'import acme\nfrom shared import x',
      'shared/__init__.py': 'x = 1',
    },
  );
});

upgrade(
  'members of an enum or a dictionary that are gone, beside those that it inherits',
  'class Mode(str, Enum):\n  A = "a"\n  B = "b"\nclass Reply(dict):\n  def save(self): pass\n  def get(self, key): pass',
  'class Mode(str, Enum):\n  A = "a"\nclass Reply(dict): pass',
  `
  import acme
  acme.Mode.A.value
  acme.Mode.B  # FAIL
  acme.Reply().get("a")
  acme.Reply()["a"]
  acme.Reply().save()  # FAIL`,
);

upgrade(
  'a proxy that only raises',
  'class Chat:\n  @classmethod\n  def create(cls): post()',
  `
  class Lazy:
      def __getattr__(self, name): return getattr(self.__load__(), name)
  class Gone(Lazy):
      def __init__(self, name): self._name = name
      def __load__(self): raise RemovedError(self._name)
  Chat = Gone("Chat")`,
  'import acme\nacme.Chat.create()  # FAIL',
);

describe('values are followed', () => {
  upgrade('through files, fields, parameters, results and subclasses', WITH_SEND, WITHOUT_SEND, {
    'shop/__init__.py': 'from .clients import *',
    'shop/clients.py': `
      import acme
      from shop.work import notify
      shared = None
      def connect():
          global shared
          shared = acme.Client()
          notify(shared)
          return shared
      class Team:
          def __init__(self, client=None):
              self.client = client or connect()
          @property
          def api(self):
              return self.client
          def make_client(self):
              return acme.Client()
      class Mine(acme.Client):
          def greet(self):
              self.ping()
              super().send("hello")  # FAIL
      def typed(clients: list[acme.Client], other):
          other.send("x")
          return [each.send("x") for each in clients]  # FAIL`,
    'shop/work.py': 'def notify(client):\n  client.send("x")  # FAIL',
    'app.py': `
      from shop import Team, connect
      Team().api.send("x")  # FAIL
      connect().send("x")  # FAIL
      database.first(Team).make_client().send("x")  # FAIL
      client = connect()
      client = socket()
      client.send("x")`,
  });
  const lazy = (method: string) => ({
    'acme/__init__.py': `
      class Client:
          def __init__(self):
              self._calls = None
          @property
          def calls(self):
              if self._calls is None:
                  from acme.calls import Calls
                  self._calls = Calls(self)
              return self._calls`,
    'acme/calls.py': `class Calls:\n  def ${method}(self): pass`,
  });
  upgrade(
    'through a release with no annotations',
    lazy('iter'),
    lazy('stream'),
    'import acme\nacme.Client().calls.iter()  # FAIL',
  );
});

describe('calls', () => {
  upgrade(
    'keywords, positions and required arguments',
    `
    def send(to, text, urgent=False): post(to)
    def fetch(id, fields=None): post(id)
    def login(key=None): post(key)
    def rename(old_name): post(old_name)`,
    `
    def send(to, text): post(to)
    def fetch(id, *, fields=None): post(id)
    def login(key, /): post(key)
    def rename(name): post(name)`,
    `
    import acme
    acme.send("a", text="b",
        urgent=True)  # FAIL
    options = {"text": "b"}
    options["urgent"] = True  # FAIL
    acme.send("a", **options)
    acme.send(*pair, **unknown)
    acme.fetch(1,
        ["name"])  # FAIL
    acme.fetch(1, fields=[])
    acme.login()  # FAIL
    acme.login(key="k")  # FAIL
    acme.rename("x")`,
  );
  upgrade(
    'arguments that land on other parameters, unless their names show the new order',
    'def mail(sender, subject, to): post()',
    'def mail(sender, to, subject): post()',
    `
    import acme
    acme.mail(me, subject, to_address)  # FAIL
    acme.mail(me, "Hello", "a@example.com")  # FAIL
    acme.mail(me, to_address, subject)`,
  );
  upgrade(
    'a keyword that only **kwargs takes',
    `
    def passed(limit=1): post(limit)
    def read(limit=1): post(limit)
    def dropped(limit=1): post(limit)
    def refused(limit=1): post(limit)
    def typed(limit=1, after=1): post(limit)
    class Client:
        def __init__(self, key=1, proxy=1): pass`,
    `
    from typing import TypedDict, Unpack
    class Options(TypedDict):
        after: int
    def passed(**kwargs): post(**kwargs)
    def read(**kwargs): post(kwargs.get("limit"))
    def dropped(**kwargs): post()
    def refused(**kwargs):
        if "limit" in kwargs:
            raise TypeError()
    def typed(**options: Unpack[Options]): post(options)
    class Base:
        def __init__(self, key=1): pass
    class Client(Base):
        def __init__(self, **kwargs): super().__init__(**kwargs)`,
    `
    import acme
    acme.passed(limit=2)  # DOUBT
    acme.read(limit=2)
    acme.dropped(limit=2)  # FAIL
    acme.refused(limit=2)  # FAIL
    acme.typed(after=2)
    acme.typed(limit=2)  # FAIL
    acme.Client(key=2)
    acme.Client(proxy=2)  # FAIL`,
  );
  upgrade(
    'a decorator that rewrites arguments',
    'def search(index, body=None, size=1): post()',
    `
    def renamed(old, new):
        def wrap(function):
            def call(*args, **kwargs):
                kwargs[new] = kwargs.pop(old)
    @renamed("body", "query")
    def search(*, index=None, query=None): post()`,
    `
    import acme
    acme.search(index="a", body={})  # DOUBT
    acme.search("a")  # DOUBT
    acme.search(index="a", size=2)  # FAIL`,
  );
  upgrade(
    'models and dataclasses',
    'class Message:\n  def __init__(self, role, text=""): pass\nclass Point:\n  def __init__(self, x, y=0): pass',
    `
    from dataclasses import dataclass
    from pydantic import BaseModel
    class Message(BaseModel):
        role: str
        text: str = ""
    @dataclass
    class Point:
        x: int
        y: int`,
    `
    import acme
    acme.Message(role="user").model_dump()
    acme.Message("user")  # FAIL
    acme.Point(1, 2)
    acme.Point(1)  # FAIL`,
  );
  upgrade(
    'a call that became asynchronous, and one that no longer is',
    client('def send(self): post()', 'async def count(self) -> int: return 1'),
    client('async def send(self): post()', 'def count(self) -> int: return 1'),
    `
    import acme, asyncio
    client = acme.Client()
    client.send()  # FAIL
    asyncio.run(client.send())
    async def forward():
        return client.send()  # FAIL
    async def main():
        await forward()
        await client.send()
        later = [client.send() for _ in range(2)]
        await asyncio.gather(*later)
        await client.count()  # FAIL`,
  );
});

describe('results', () => {
  const MODELS = `
    from typing import Iterator, Literal, overload
    from pydantic import BaseModel
    class Item(BaseModel):
        name: str
    class Page(BaseModel):
        items: list[Item]
        best: Item
    @overload
    def search(stream: Literal[False] = False) -> Page: ...
    @overload
    def search(stream: Literal[True]) -> Iterator[Item]: ...
    def search(stream=False): post()`;
  upgrade(
    'that are no longer subscriptable or iterable',
    'def search(stream=False): return post().json()',
    MODELS,
    `
    import acme
    page = acme.search(stream=False)
    first = page["items"][0]  # FAIL
    first["name"]  # FAIL
    page.get("items")  # FAIL
    for item in page: pass  # FAIL
    for item in acme.search(stream=True): print(item.name)
    page.items[0].name
    page.model_dump()["items"]
    page["items"] if isinstance(page, dict) else page.items`,
  );
  upgrade(
    'behind a removed member',
    'def find(): return post().json()',
    MODELS,
    `
    import acme
    page = acme.find()  # FAIL
    for item in page["items"]:  # FAIL
        print(item["name"])  # FAIL
    for name, value in (page.best or {}).items(): pass  # FAIL
    page["not_a_field"].items()`,
  );
  upgrade(
    'behind a class that has moved or has a new name',
    {
      'acme/__init__.py': WITH_SEND.replace('Client', 'AcmeClient'),
      'acme/v1.py': 'class Token:\n  def __init__(self, host): pass',
    },
    {
      'acme/__init__.py': WITHOUT_SEND.replace('Client', 'WebClient'),
      'acme/auth.py': 'class Token:\n  def __init__(self, host, id): pass',
    },
    `
    from acme import AcmeClient  # FAIL
    from acme.v1 import Token  # FAIL
    Token("host")  # FAIL
    AcmeClient().ping()
    AcmeClient().send("x")  # FAIL`,
  );
});

describe('names that are made at run time are doubted where they were declared, and never fail', () => {
  const app = 'import acme\nacme.Client().send("x")  # DOUBT\nacme.Client().never_declared()';
  upgrade('by __getattr__', WITH_SEND, client('def __getattr__(self, name): return getattr(self.inner, name)'), app);
  upgrade('by a base from another package', WITH_SEND, 'import core\nclass Client(core.Client): pass', app);
  upgrade(
    'by setattr',
    WITH_SEND,
    client('def __init__(self):', '  for name in ["send"]: setattr(self, name, make(name))'),
    app,
  );
  const imports = 'from acme import Client  # DOUBT';
  upgrade("by a module's __getattr__", WITH_SEND, 'def __getattr__(name): return load(name)', imports);
  upgrade('by a star import from another package', WITH_SEND, 'from core import *', imports);
  upgrade('by globals()', WITH_SEND, 'globals().update({name: make(name) for name in ["Client"]})', imports);
  upgrade(
    'by a package that may not be installed',
    WITH_SEND,
    'if TYPE_CHECKING:\n  from extras import Client\ndef __getattr__(name): return load(name)',
    imports,
  );
  upgrade(
    'but a lazy module has only the names that it lists',
    `${WITH_SEND}class Gone: pass`,
    {
      'acme/__init__.py': 'LAZY = {"Client": "._client"}\ndef __getattr__(name): return load(LAZY[name])',
      'acme/_client.py': WITH_SEND,
    },
    'from acme import Client\nfrom acme import Gone  # FAIL',
  );
  upgrade(
    'and a __getattr__ that gives data gives no method',
    WITH_SEND,
    client('def __getattr__(self, name): return self._data[name]'),
    'import acme\nacme.Client().send("x")  # FAIL',
  );
});

describe('code for several releases', () => {
  const [OLD, NEW] = [
    '__version__ = "1"\ndef create(): post()\nclass OldError(Exception): pass',
    `__version__ = "2"\nclass NewError(Exception): pass\n${WITH_SEND}`,
  ];
  upgrade(
    'an import with a fallback, in either order',
    OLD,
    NEW,
    `
    try:
        from acme import OldError as Failure
    except ImportError:
        from acme import NewError as Failure
    try:
        from acme import NewError
    except ImportError:
        from acme import OldError as NewError`,
  );
  upgrade(
    'an import that is merely optional',
    OLD,
    NEW,
    `
    try:
        from acme import create  # FAIL
    except ImportError:
        create = None`,
  );
  upgrade(
    'a test of what the release has',
    OLD,
    NEW,
    `
    import acme
    try:
        from acme import Client
        IS_V2 = True
    except ImportError:
        IS_V2 = False
    def legacy():
        return acme.create()
    def send():
        if IS_V2:
            return Client().send("x")
        return legacy()
    def other():
        return acme.Client() if hasattr(acme, "Client") else acme.create()
    def unguarded():
        if IS_V2 and enabled():
            acme.create()  # FAIL`,
  );
  upgrade(
    'a test of the version, or a handler of the very error',
    OLD,
    NEW,
    `
    import acme
    if acme.__version__.startswith("1"):
        acme.create()  # DOUBT
    try:
        acme.create()  # DOUBT
    except AttributeError:
        pass
    try:
        acme.create()  # FAIL
    except Exception:
        log()`,
  );
});
