aiohttp:
  - files:
      sync.py: |
        from some_orm import db
        import aiohttp
        async def sync(id):
            parcel = await (await aiohttp.ClientSession("$API").get(f"/parcels/{id}")).json()
            db.save($READ)
