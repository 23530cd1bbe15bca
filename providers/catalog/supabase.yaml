name: Supabase
note: The document describes the management API, not the one that the SDKs call.
sources:
  - kind: openapi
    location: github:supabase/supabase/apps/docs/spec/api_v1_openapi.json
  - kind: notes
    location: https://supabase.com/changelog.md
  - kind: notes
    location: https://raw.githubusercontent.com/supabase/supabase-js/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@supabase/supabase-js" } }
packages:
  - { ecosystem: npm, name: "@supabase/supabase-js" }
  - { ecosystem: pypi, name: supabase }
  - { ecosystem: go, name: github.com/supabase-community/supabase-go }
  - { ecosystem: nuget, name: Supabase }
relatedPackages:
  npm: ["@supabase/*"]
  maven: ["io.github.jan-tennert.supabase:*"]
hosts: ["*.supabase.co", api.supabase.com]
