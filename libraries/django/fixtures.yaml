django:
  - framework: django
    answers: 202
    files:
      views.py: |
        from some_orm import db
        import json
        from django.http import JsonResponse
        def hook(request):
            event = json.loads(request.body)
            if event["type"] == "parcel.shipped":
                parcel = event["data"]
                db.save($READ)
            return JsonResponse({}, status=202)
  - failing: "max_length=40"
    passing: "required=False"
    files:
      sync.py: |
        import requests
        from some_orm import db
        from rest_framework import serializers
        class Parcel(serializers.Serializer):
            due_at = serializers.CharField($CASE)
        def sync(id):
            parcel = $FETCHED
            Parcel(data=parcel).is_valid()
            db.save($READ)
