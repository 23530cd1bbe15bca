pydantic:
  - failing: str
    passing: 'str = ""'
    files:
      sync.py: |
        import requests
        from some_orm import db
        from pydantic import BaseModel, Field
        class Parcel(BaseModel):
            id: str
            due_at: $CASE
        def sync(id):
            parcel = $FETCHED
            Parcel.model_validate(parcel)
            db.save($READ)
  - failing: "..."
    passing: None
    files:
      sync.py: |
        import requests
        from some_orm import db
        from pydantic import BaseModel, Field
        class Parcel(BaseModel):
            id: str
            due: str = Field($CASE, alias="due_at")
        def sync(id):
            parcel = $FETCHED
            Parcel(**parcel)
            db.save($READ)
  - failing: "str = Field(min_length=1)"
    passing: 'str = Field(default="")'
    files:
      sync.py: |
        import requests
        from some_orm import db
        from models import Order
        def sync(id):
            parcel = $FETCHED
            Order.model_validate({"parcels": [parcel]})
            db.save($READ)
      models.py: |
        from pydantic import BaseModel, Field
        class Parcel(BaseModel):
            id: str
            due_at: $CASE
        class Order(BaseModel):
            parcels: list[Parcel]
  - failing: str
    passing: 'str = ""'
    files:
      sync.py: |
        import requests
        from some_orm import db
        from pydantic import BaseModel, TypeAdapter
        class Parcel(BaseModel):
            id: str
            due_at: $CASE
        def sync(id):
            parcel = $FETCHED
            TypeAdapter(list[Parcel]).validate_python([parcel])
            db.save($READ)
