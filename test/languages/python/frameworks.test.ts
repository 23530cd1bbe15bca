import { describe, expect, test } from 'vitest';
import { application, argumentsOf, python } from './driver.ts';

const responded = (status, body) => ({ kind: 'responded', status, body });

describe.runIf(python)('Python frameworks that are not installed', () => {
  test('Flask: a route inside an application factory, with a signed webhook and SQLAlchemy', async () => {
    const run = await application({
      'shop/__init__.py': `
        import acme
        from flask import Flask, abort, jsonify, request
        from .models import Order, db

        def create_app(config=None):
            app = Flask(__name__)

            @app.post("/hook")
            def hook():
                event = acme.Webhook.parse(request.data, request.headers["Acme-Signature"], app.config["HOOK_SECRET"])
                order = Order.query.filter(Order.reference == event.id).first()
                if not order:
                    abort(404)
                order.due = event["due"]  # probe: due
                db.session.add(Order(reference=event.id))
                return jsonify(ok=True), 201
            return app`,
      'shop/models.py': `
        from flask_sqlalchemy import SQLAlchemy
        db = SQLAlchemy()

        class Order(db.Model):
            reference = db.Column(db.String(80))`,
    });
    const found = await run('shop/__init__.py#hook', { body: { id: 'o1', due: 5 } });
    expect(found).toMatchObject({ outcome: responded(201, { ok: true }), reached: [0], missing: [] });
    expect(argumentsOf(found, 'Order.reference==')).toEqual(['o1']);
    expect(argumentsOf(found, '.due =')).toEqual([5]);
    expect(argumentsOf(found, 'session.add')).toEqual([{ reference: 'o1' }]);

    const broken = await run('shop/__init__.py#hook', { body: { id: 'o1' } });
    const error = { name: 'KeyError', at: { file: 'shop/__init__.py', line: 14 } };
    expect(broken).toMatchObject({ outcome: { kind: 'threw', error }, reached: [0] });
    const missing = await run('shop/__init__.py#hook', { body: { id: 'o1' }, branch: 'missing' });
    expect(missing).toMatchObject({ outcome: responded(404, null), reached: [] });
  });

  test('Django: settings, the ORM with and without a row, model methods and a Celery task', async () => {
    const run = await application({
      'src/manage.py': 'import os\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "site_.settings")',
      'src/site_/__init__.py': '',
      'src/site_/settings.py':
        'from decouple import config\nPLANS = {"p": 3}\nHOOK_SECRET = config("HOOK_SECRET", default="")',
      'src/billing/__init__.py': '',
      'src/billing/models.py': `
        from django.db import models

        class Account(models.Model):
            class State(models.TextChoices):
                PAID = "paid", "Paid"
            state = models.CharField(choices=State.choices)

            def renew(self, event):
                self.due = event.get("due")  # probe: due
                self.state = Account.State.PAID
                self.save()`,
      'src/billing/views.py': `
        import json
        from celery import shared_task
        from django.conf import settings
        from django.http import JsonResponse
        from django.views.decorators.csrf import csrf_exempt
        from billing.models import Account

        @shared_task
        def notify(seats): ...

        @csrf_exempt
        def hook(request):
            try:
                Account.objects.get(user=request.user).renew(json.loads(request.body))
            except Account.DoesNotExist:
                Account(state="new").save()
            notify.delay(settings.PLANS["p"])
            return JsonResponse({"secret": settings.HOOK_SECRET}, status=202)`,
    });
    const found = await run('src/billing/views.py#hook', { body: { due: 7 } });
    expect(found).toMatchObject({ outcome: responded(202, { secret: 'hook_secret' }), reached: [0], missing: [] });
    expect(['.due =', '.state =', 'notify.delay'].map((name) => argumentsOf(found, name))).toEqual([
      [7],
      ['paid'],
      [3],
    ]);
    const missing = await run('src/billing/views.py#hook', { body: { due: 7 }, branch: 'missing' });
    expect(argumentsOf(missing, 'Account().save')).toEqual([{ state: 'new' }]);
  });

  test('Django REST framework: a method of a view class', async () => {
    const run = await application({
      'views.py': `
        from rest_framework import status
        from rest_framework.response import Response
        from rest_framework.views import APIView

        class Hook(APIView):
            def post(self, request, *args, **kwargs):
                return Response([request.data["due"], self.request.META["HTTP_ACME_SIGNATURE"]], status.HTTP_201_CREATED)`,
    });
    expect((await run('views.py#Hook.post', { body: { due: 1 } })).outcome).toEqual(responded(201, [1, 'signed']));
  });

  test('FastAPI: headers, dependencies, pydantic models, settings and background tasks', async () => {
    const run = await application({
      'app/main.py': `
        from __future__ import annotations
        from typing import Annotated, Optional
        from fastapi import APIRouter, BackgroundTasks, Depends, Header, HTTPException, Request
        from pydantic import BaseModel
        from pydantic_settings import BaseSettings
        from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker
        import mailer

        class Settings(BaseSettings):
            hook_secret: str
            retries: int = 3

        class Order(BaseModel):
            due: int
            note: Optional[str] = None

        async def database():
            async with async_sessionmaker()() as session:
                yield session

        router = APIRouter()

        @router.post("/hook")
        async def hook(request: Request, later: BackgroundTasks, db: Annotated[AsyncSession, Depends(database)],
                       acme_signature: str = Header(None)):
            order = Order(**await request.json())
            if await db.scalar("query") is None:
                raise HTTPException(status_code=409, detail="gone")
            later.add_task(lambda: mailer.send(order.due))
            return [acme_signature, Settings().model_dump()]`,
    });
    const found = await run('app/main.py#hook', { body: { due: 4 } });
    expect(found.outcome).toEqual(responded(200, ['signed', { hook_secret: 'hook_secret', retries: 3 }]));
    expect(argumentsOf(found, 'mailer.send')).toEqual([4]);
    expect((await run('app/main.py#hook', { body: { due: 4 }, branch: 'missing' })).outcome).toEqual(
      responded(409, 'gone'),
    );
    expect((await run('app/main.py#hook', { body: { id: 1 } })).outcome.error.message).toBe('Order.due is required');
  });

  test('pydantic: unions, literals, enums and times', async () => {
    const run = await application({
      'app.py': `
        import datetime, enum
        from typing import List, Literal, Union
        from flask import request
        from pydantic import BaseModel
        class Kind(str, enum.Enum): PAID = "paid"
        class Opened(BaseModel): kind: Literal["opened"]
        class Paid(BaseModel):
            kind: Kind
            at: datetime.datetime
        class Batch(BaseModel): events: List[Union[Opened, Paid]]

        def hook():
            [event] = Batch(**request.json).events
            return [event.kind is Kind.PAID, event.at.year]`,
    });
    const outcome = async (event) => (await run('app.py#hook', { body: { events: [event] } })).outcome;
    expect((await outcome({ kind: 'paid', at: 1_000_000_000 })).value).toEqual([true, 2001]);
    expect((await outcome({ kind: 'paid', at: null })).error.name).toBe('ValidationError');
  });

  test('Lambda: the event of API Gateway, and a status in the result', async () => {
    const run = await application({
      'handler.py': `
        import json, os, boto3
        table = boto3.resource("dynamodb").Table(os.environ["TABLE"])

        def handler(event, context):
            table.put_item(Item=json.loads(event["body"]))
            return {"statusCode": 204, "body": json.dumps({"by": event["headers"]["Acme-Signature"]})}`,
    });
    const result = await run('handler.py#handler', { body: { due: 2 } });
    expect(result.outcome).toEqual(responded(204, { by: 'signed' }));
    expect(result.effects).toEqual([
      { kind: 'call', name: 'boto3.resource().Table().put_item', arguments: [{ Item: { due: 2 } }] },
    ]);
  });

  test("the application's own decorator runs, unless it bars the way", async () => {
    const run = await application({
      'app.py': `
        import functools, os
        from flask import request

        def guarded(view):
            @functools.wraps(view)
            def wrapper():
                return ("denied", 401) if os.getenv("LOCKED") == "yes" else {"wrapped": view()}
            return wrapper

        @guarded
        def hook():
            return request.json["due"]  # probe: due`,
    });
    expect((await run('app.py#hook', { body: { due: 1 } })).outcome.value).toEqual({ wrapped: 1 });
    expect((await run('app.py#hook', { body: { due: 1 }, env: { LOCKED: 'yes' } })).outcome.value).toBe(1);
  });
});
