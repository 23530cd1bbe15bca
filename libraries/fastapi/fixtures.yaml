fastapi:
  - framework: fastapi
    answers: 202
    files:
      main.py: |
        from some_orm import db
        from fastapi import Body, FastAPI, Response
        app = FastAPI()
        @app.post("/hook")
        async def hook(given: dict = Body()):
            event = given
            if event["type"] == "parcel.shipped":
                parcel = event["data"]
                db.save($READ)
            return Response(status_code=202)
  - failing: str
    passing: 'str = ""'
    files:
      main.py: |
        from fastapi import FastAPI
        from pydantic import BaseModel
        class Parcel(BaseModel):
            due_at: $CASE
        class Event(BaseModel):
            type: str
            data: Parcel
        @FastAPI().post("/hook")
        def hook(event: Event):
            return event.type == "parcel.shipped"
