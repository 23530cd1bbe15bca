celery:
  - files:
      sync.py: |
        import requests
        from celery import shared_task
        @shared_task
        def remind(at):
            pass
        def sync(id):
            parcel = $FETCHED
            remind.delay($READ)
