name: Mux
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/muxinc/mux-node-sdk/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@mux/mux-node" } }
packages:
  - { ecosystem: npm, name: "@mux/mux-node" }
  - { ecosystem: pypi, name: mux-python }
  - { ecosystem: go, name: github.com/muxinc/mux-go }
  - { ecosystem: rubygems, name: mux_ruby }
relatedPackages:
  npm: ["@mux/*"]
hosts: [api.mux.com]
