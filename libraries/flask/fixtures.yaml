flask:
  - framework: flask
    answers: 202
    files:
      app.py: |
        from some_orm import db
        from flask import Flask, jsonify, request
        app = Flask(__name__)
        @app.post("/hook")
        def hook():
            event = request.get_json()
            if event["type"] == "parcel.shipped":
                parcel = event["data"]
                db.save($READ)
            return jsonify(ok=True), 202
