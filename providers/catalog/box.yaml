name: Box
note: The document of a dated version holds only the endpoints of that version, so each is listed.
sources:
  - kind: openapi
    location: github:box/box-openapi/openapi.json
    options: { branch: main }
  - kind: notes
    location: https://developer.box.com/changelog/
  - kind: notes
    location: https://raw.githubusercontent.com/box/box-node-sdk/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: box-node-sdk } }
  - kind: openapi
    location: github:box/box-openapi/openapi/openapi-v2025.0.json
    options: { branch: main }
  - kind: openapi
    location: github:box/box-openapi/openapi/openapi-v2026.0.json
    options: { branch: main }
packages:
  - { ecosystem: npm, name: box-node-sdk }
  - { ecosystem: pypi, name: boxsdk }
  # From release 10 on.
  - { ecosystem: pypi, name: boxsdk, module: box_sdk_gen, secondary: true }
  - { ecosystem: pypi, name: box-sdk-gen, secondary: true }
  - { ecosystem: npm, name: box-typescript-sdk-gen, secondary: true }
  - { ecosystem: rubygems, name: boxr }
  - { ecosystem: maven, name: "com.box:box-java-sdk" }
  - { ecosystem: nuget, name: Box.V2 }
hosts: [api.box.com, upload.box.com]
apiVersion: { form: "####.#", header: box-version }
webhooks:
  signature:
    algorithm: sha256
    signs: "{body}{time}"
    encoding: base64
    secret: { encoding: text }
  headers:
    Box-Delivery-Id: "{id}"
    Box-Delivery-Timestamp: "{time}"
    Box-Signature-Algorithm: HmacSHA256
    Box-Signature-Primary: "{signature}"
    Box-Signature-Version: "1"
  type: { path: trigger }
  object: source
  envelope: { type: webhook_event, id: "{id}", created_at: "{time}" }
