requests:
  - files:
      sync.py: |
        from some_orm import db
        import requests
        session = requests.Session()
        def sync(id):
            parcel = session.get(f"$API/parcels/{id}").json()
            db.save($READ)
