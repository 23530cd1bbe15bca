sqlalchemy:
  - files:
      sync.py: |
        import requests
        from sqlalchemy import session
        def sync(id):
            parcel = $FETCHED
            if session.query("parcels").one_or_none() is None:
                session.add($READ)
