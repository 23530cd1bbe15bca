express:
  - framework: express
    answers: 202
    files:
      server.js: |
        import { db } from 'some-orm';
        import express from 'express';
        const app = express();
        app.post('/hook', express.json(), async (req, res) => {
          const event = req.body;
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          res.status(202).json({ seen: req.get('host') });
        });
