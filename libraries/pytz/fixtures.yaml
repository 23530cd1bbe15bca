pytz:
  - files:
      sync.py: |
        import requests
        from some_orm import db
        import datetime, pytz
        def sync(id):
            parcel = $FETCHED
            db.save($READ, datetime.datetime(2030, 1, 1, tzinfo=pytz.utc))
