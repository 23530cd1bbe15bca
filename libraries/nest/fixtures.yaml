nest:
  - framework: nest
    files:
      hook.controller.ts: |
        import { db } from 'some-orm';
        import { Body, Controller, Post } from '@nestjs/common';
        @Controller('hook')
        export class HookController {
          @Post()
          async receive(@Body() given) {
            const event = given;
            if (event.type === 'parcel.shipped') {
              const parcel = event.data;
              await db.save({ at: $READ });
            }
          }
        }
