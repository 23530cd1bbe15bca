next:
  - framework: next-route
    answers: 202
    files:
      app/api/hook/route.ts: |
        import { db } from 'some-orm';
        import { NextResponse } from 'next/server';
        export async function POST(request) {
          const event = await request.json();
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return NextResponse.json({ path: request.nextUrl.pathname }, { status: 202 });
        }
  - framework: next-action
    files:
      sync.ts: |
        'use server';
        import { db } from 'some-orm';
        import { redirect } from 'next/navigation';
        export async function sync(id) {
          const parcel = $FETCHED;
          await db.save({ at: $READ });
          redirect('/parcels');
        }
