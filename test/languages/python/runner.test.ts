import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { application, argumentsOf, python } from './driver.ts';

const order = (value) => ({ arguments: [{ kind: 'value', value, type: 'Order' }] });

describe.runIf(python)('the Python runner', () => {
  test('gives the same clock, randomness and fresh modules in every run', async () => {
    const run = await application({
      'app.py': `
        import random, secrets, time, uuid
        from datetime import date, datetime, timezone
        calls = []

        def main():
            calls.append(1)
            time.sleep(600)
            when = datetime.now(timezone.utc)
            parsed = datetime.strptime("2020", "%Y")
            return [len(calls), when, isinstance(when, datetime), date.today(), parsed.year,
                    uuid.uuid4(), random.random(), secrets.token_hex(), list({"a", "b", "c"})]`,
    });
    const first = await run('app.py#main');
    const dates = ['2025-06-15T15:06:40+00:00', '2025-06-15'].map((value) => ({ $: 'date', value }));
    expect(first.outcome.value.slice(0, 5)).toEqual([1, dates[0], true, dates[1], 2020]);
    expect(await run('app.py#main')).toEqual(first);
  });

  test('counts a probe only when it ran on something other than a stand-in', async () => {
    const run = await application({
      'app.py': `
        def read(order):
            first = order.due  # probe: due
            second = f"{getattr(order, 'paid', None)}"  # probe: paid
            return first or order["late"]  # probe: late`,
    });
    expect((await run('app.py#read', order({ due: 1 }))).reached).toEqual([0, 1]);
    expect((await run('app.py#read', order({ due: 0, late: 2 }))).reached).toEqual([0, 1, 2]);
    expect((await run('app.py#read')).reached).toEqual([]);
  });

  test('reports errors that the application swallowed after a probe', async () => {
    const run = await application({
      'app.py': `
        import logging
        from sqlalchemy.exc import IntegrityError

        def read(order):
            try:
                return order.due  # probe: due
            except (IntegrityError, AttributeError) as error:
                logging.getLogger(__name__).error("failed: %s", error)`,
    });
    const result = await run('app.py#read', order({}));
    expect(result.swallowed).toEqual([{ name: 'AttributeError', message: 'due', at: { file: 'app.py', line: 6 } }]);
    expect(result.effects).toMatchObject([{ kind: 'log', name: 'logging.error' }]);
  });

  test('hints at what would turn each condition', async () => {
    const run = await application({
      'app.py': `
        import os, db

        def read(order):
            if order["state"] in ("paid",) or os.getenv("MODE") == "live" or db.find().plan == "pro":
                pass`,
    });
    expect((await run('app.py#read', order({ state: 'open' }))).hints).toEqual([
      { subject: 'payload', key: 'state', seen: 'open', wanted: 'paid' },
      { subject: 'env', key: 'MODE', seen: 'mode', wanted: 'live' },
      { subject: 'standIn', key: 'db.find().plan', wanted: 'pro' },
    ]);
  });

  test('a stand-in works as text, a number, a pair and a date, but does not hide a lost value', async () => {
    const run = await application({
      'app.py': `
        import datetime, json, db

        def total(order):
            row = db.load()
            first, second = row.pair
            json.dumps({"name": row.name.strip(), "cached": json.loads(row.blob)})
            return [row.ends > datetime.datetime.now(), "id:" + row.key, row.credits + order.get("amount")]`,
    });
    expect((await run('app.py#total', order({ amount: 2 }))).outcome.value).toEqual([false, 'id:db_load_key', 3]);
    expect((await run('app.py#total', order({}))).outcome.error.name).toBe('TypeError');
  });

  test('records a value that is only kept in memory, or set on a row after it was added', async () => {
    const run = await application({
      'app.py': `
        from orm import Base, session
        DUE, UNTOUCHED = {}, {"a": 1}

        class Row(Base):
            def validate(self):
                return super().validate()

        class Ledger:
            def note(self, order):
                session.add(row := Row())
                row.validate()
                row.due = self.due = DUE["o1"] = order.get("due")`,
    });
    const { effects } = await run('app.py#Ledger.note', order({ due: 1 }));
    expect(effects.slice(1).map(({ name, arguments: given }) => [name, ...given])).toEqual([
      ['super().validate'],
      ['Row().due =', 1],
      ['app.DUE =', { o1: 1 }],
      ['self.due =', 1],
    ]);
  });

  test('made-up text passes for a number, a UUID or a member, but bad text from a probe does not', async () => {
    const run = await application({
      'app.py': `
        import enum, os, uuid
        from datetime import timedelta
        Plan = enum.Enum("Plan", {"FREE": "free"})

        def main(order, row):
            made_up = [int(order["user"]), uuid.UUID(row.id), Plan(row.plan), timedelta(days=row.days), int(os.getenv("N"))]
            return int(order["total"])  # probe: total`,
    });
    expect((await run('app.py#main', order({ user: 'user_1', total: '12' }))).outcome.value).toBe(12);
    expect((await run('app.py#main', order({ user: 'user_1', total: 'twelve' }))).outcome.error.name).toBe(
      'ValueError',
    );
  });

  test('proposes a member that the types leave out, but never one that is under test', async () => {
    const run = await application({
      'app.py': 'def read(order):\n    return [order.plan["id"], order.due]  # probe: due',
    });
    const hint = { subject: 'standIn', key: 'payload.plan', wanted: 'present' };
    expect((await run('app.py#read', order({ id: 'o1' }))).hints).toEqual([hint]);
    const second = await run('app.py#read', { ...order({ id: 'o1' }), choices: { [hint.key]: hint.wanted } });
    expect(second).toMatchObject({ outcome: { error: { message: 'due' } }, hints: [] });
  });

  test("a parameter of the application's own model is a row, whose field can be made an enum's member", async () => {
    const run = await application({
      'app.py': `
        import enum, orm
        from starlette.concurrency import run_in_threadpool
        Kind = enum.Enum("Kind", {"CARD": "card"})
        class Order(orm.Model): ...

        async def charge(order: Order):
            return order.kind is Kind.CARD and await run_in_threadpool(len, "abc")`,
    });
    const [{ key, wanted }] = (await run('app.py#charge', order({}))).hints;
    expect((await run('app.py#charge', { ...order({}), choices: { [key]: wanted } })).outcome.value).toBe(3);
  });

  test('an assignment to a setting that the SDK no longer has is an effect', async () => {
    const run = await application({
      'app.py': 'import json\njson.gone = 1  # probe: gone\njson.__doc__ = ""  # probe: __doc__\ndef main(): ...',
    });
    expect((await run('app.py#main')).effects.map(({ name }) => name)).toEqual(['(ignored by the SDK) gone =']);
  });

  test('passes over a statement that fails while loading, but not one that reached a probe', async () => {
    const run = await application({
      'config.py': 'settings = open("absent.yml").read()\nLIMIT = 3',
      'app.py': 'import config\ndef main():\n    return [config.LIMIT, config.settings["region"]]',
      'broken.py': 'import json\nloads = json.gone  # probe: gone\ndef main(): ...',
    });
    const result = await run('app.py#main');
    expect(result.outcome.value).toEqual([3, { $: 'standIn', value: 'config.settings.region' }]);
    expect(result.missing).toEqual([expect.stringMatching(/^config.py:1 .*FileNotFoundError/)]);
    expect(await run('broken.py#main')).toMatchObject({ outcome: { kind: 'threw' }, reached: [0] });
  });

  test("tells the application's modules from their namesakes", async () => {
    const run = await application({
      'api.v2/proj/__init__.py': '',
      'api.v2/proj/celery.py': 'from celery import Celery\napp = Celery()',
      'api.v2/proj/email.py': 'import email.utils\nparse = email.utils.parseaddr',
      'api.v2/proj/acme.py': `
        import acme, importlib
        from proj.celery import app
        from . import email

        def main():
            return [app, email.parse("a <b>"), acme.Order, importlib.import_module("proj.email") is email]`,
    });
    expect((await run('api.v2/proj/acme.py#main')).outcome.value).toEqual([
      { $: 'standIn', value: 'celery.Celery()' },
      ['a', 'b'],
      { $: 'opaque', value: 'acme.Order' },
      true,
    ]);
  });

  test('a star import from a stand-in gives the names that are used', async () => {
    const run = await application({
      'models.py': 'from shared.models import *\nfirst = Plan',
      'app.py': 'from models import Owner, first\ndef main():\n    return [Owner, first]',
    });
    expect((await run('app.py#main')).outcome.value.map(({ value }) => value)).toEqual([
      'shared.models.Owner',
      'shared.models.Plan',
    ]);
  });

  test('reads a file with a byte order mark and CRLF, and finds a function by its line', async () => {
    const source = '\ufeffdef read(order):\r\n    return "é", order.due  # probe: due\r\n';
    const result = await (await application({ 'app.py': source }))('app.py', { line: 1, ...order({ due: 1 }) });
    expect(result).toMatchObject({ outcome: { value: ['é', 1] }, reached: [0] });
  });

  test('runs a script, with its threads, files and mail as effects', async () => {
    const run = await application({
      'job.py': `
        import smtplib, threading, time

        def work():
            with open("report.txt", "w") as report:
                report.write("done")

        if __name__ == "__main__":
            threading.Thread(target=work).start()
            smtplib.SMTP("mail.test").sendmail("a", "b", "c")
            while True:
                time.sleep(60)`,
    });
    const result = await run('job.py');
    expect(result.outcome).toEqual({ kind: 'returned', value: null });
    expect([argumentsOf(result, '.write'), argumentsOf(result, '.sendmail')]).toEqual([['done'], ['a', 'b', 'c']]);
    expect(readdirSync(run.root)).toEqual(['job.py']);
  });

  test('drains an asynchronous generator of a class, and uses a configured stand-in', async () => {
    const sources = {
      'fakes/prices.py': 'RATE = 2',
      'app.py': `
        from prices import RATE

        class Meter:
            def __init__(self, client, start=10):
                self.start = start

            async def readings(self):
                yield self.start * RATE`,
    };
    const run = await application(sources, { standIns: { prices: 'fakes/prices.py' } });
    expect((await run('app.py#Meter.readings')).outcome.value).toEqual([20]);
  });

  test.each([
    ['def other(): ...', /app.py has no function main/],
    ['import db\ndef main():\n    while db.next(): pass', /more than 2000 calls/],
    ['import os\ndef main():\n    os._exit(3)', /exited with code 3/],
  ])('says why a run is incomplete: %s', async (source, reason) => {
    const { outcome } = await (await application({ 'app.py': source }))('app.py#main');
    expect(outcome).toEqual({ kind: 'incomplete', reason: expect.stringMatching(reason) });
  });
});
