starlette:
  - answers: 202
    files:
      main.py: |
        from some_orm import db
        from starlette.responses import JSONResponse
        async def hook(request):
            event = await request.json()
            if event["type"] == "parcel.shipped":
                parcel = event["data"]
                db.save($READ)
            return JSONResponse({}, status_code=202)
