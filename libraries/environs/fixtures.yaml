environs:
  - files:
      sync.py: |
        import requests
        from some_orm import db
        from environs import Env
        def sync(id):
            parcel = $FETCHED
            if type(Env().int("LIMIT")) is int:
                db.save($READ)
