httpx:
  - files:
      sync.py: |
        from some_orm import db
        import httpx
        client = httpx.AsyncClient(base_url="$API")
        async def sync(id):
            parcel = (await client.get(f"/parcels/{id}")).json()
            db.save($READ)
