prisma:
  - sink: database
    files:
      sync.ts: |
        import { client } from '@prisma/client';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.parcel.create({ at: $READ });
        }

knex:
  - sink: database
    files:
      sync.ts: |
        import { client } from 'knex';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.raw({ at: $READ });
        }

mongodb:
  - sink: database
    files:
      sync.ts: |
        import { client } from 'mongodb';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.replaceOne({ at: $READ });
        }

firestore:
  - sink: database
    files:
      sync.ts: |
        import { client } from '@google-cloud/firestore';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.add({ at: $READ });
        }

redis:
  - sink: database
    files:
      sync.ts: |
        import { client } from 'redis';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.hSet({ at: $READ });
        }

resend:
  - sink: email
    files:
      sync.ts: |
        import { client } from 'resend';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.send({ at: $READ });
        }

sendgrid:
  - sink: email
    files:
      sync.ts: |
        import { client } from '@sendgrid/client';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.send({ at: $READ });
        }

postmark:
  - sink: email
    files:
      sync.ts: |
        import { client } from 'postmark';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.send({ at: $READ });
        }

qstash:
  - sink: queue
    files:
      sync.ts: |
        import { client } from '@upstash/qstash';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.send({ at: $READ });
        }

kafka:
  - sink: queue
    files:
      sync.ts: |
        import { client } from 'kafkajs';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.send({ at: $READ });
        }

sqs:
  - sink: queue
    files:
      sync.ts: |
        import { client } from '@aws-sdk/client-sqs';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.send({ at: $READ });
        }

inngest:
  - sink: queue
    files:
      sync.ts: |
        import { client } from 'inngest';
        export async function sync(id) {
          const parcel = $FETCHED;
          await client.send({ at: $READ });
        }

supabase:
  - sink: database
    files:
      sync.ts: |
        import { client } from '@supabase/supabase-js';
        export async function sync(id) {
          const parcel = $FETCHED;
          const { data } = await client.from('parcels').select('id').single();
          if (!data) await client.rpc('add', { at: $READ });
        }

loggers:
  - verdict: ESCALATE
    files:
      sync.ts: |
        import pino from 'pino';
        export async function sync(id) {
          const parcel = $FETCHED;
          pino().info({ at: $READ });
        }

python-loggers:
  - verdict: ESCALATE
    files:
      sync.py: |
        import requests
        import structlog
        def sync(id):
            parcel = $FETCHED
            structlog.get_logger().info("due", at=$READ)
