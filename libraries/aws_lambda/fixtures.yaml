aws_lambda:
  - framework: lambda
    answers: 202
    files:
      handler.js: |
        import { db } from 'some-orm';
        export const handler = async (_event, context) => {
          const event = JSON.parse(_event.body);
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return { statusCode: 202 };
        };
  - framework: lambda
    answers: 202
    files:
      handler.py: |
        from some_orm import db
        import json
        def lambda_handler(event, context):
            event = json.loads(event["body"])
            if event["type"] == "parcel.shipped":
                parcel = event["data"]
                db.save($READ)
            return {"statusCode": 202}
