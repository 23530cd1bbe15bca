# With new.json, what the build compares so that V8 compiles the differ's common paths.
openapi: 3.0.3
info: { title: Parcels API, version: "1" }
servers:
  - url: https://api.parcels.example
security:
  - key: []
paths:
  /parcels:
    get:
      operationId: listParcels
      description: |
        Lists parcels.
      parameters:
        - { name: limit, in: query, schema: { type: integer, maximum: 100 } }
        - { name: after, in: query, schema: { type: string } }
      responses:
        "200":
          description: "A page."
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Parcel" } }
    post:
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Parcel" }
      responses:
        "204": { description: Done. }
  /labels/{id}:
    delete:
      responses:
        "204": { description: Done. }
components:
  securitySchemes:
    key: { type: http, scheme: bearer }
  schemas:
    Parcel:
      type: object
      required: [id]
      properties:
        id: { type: string }
        weight: { type: integer, nullable: true }
        tracking_code: { type: string }
        status: { type: string, enum: [sent, lost] }
        sender:
          oneOf:
            - { type: string }
            - allOf: [{ type: object, properties: { name: { type: string } } }]
