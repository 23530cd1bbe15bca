orjson:
  - files:
      sync.py: |
        from some_orm import db
        import orjson
        import requests
        def sync(id):
            parcel = orjson.loads(requests.get(f"$API/parcels/{id}").content)
            db.save($READ)
