name: GitLab
sources:
  - kind: notes
    location: https://docs.gitlab.com/api/rest/deprecations/
packages:
  - { ecosystem: npm, name: "@gitbeaker/rest" }
  - { ecosystem: pypi, name: python-gitlab, module: gitlab }
  - { ecosystem: go, name: gitlab.com/gitlab-org/api/client-go }
  - { ecosystem: go, name: github.com/xanzy/go-gitlab }
  - { ecosystem: rubygems, name: gitlab }
  - { ecosystem: maven, name: "org.gitlab4j:gitlab4j-api" }
  - { ecosystem: packagist, name: m4tthumphrey/php-gitlab-api, module: Gitlab }
hosts: [gitlab.com]
basePath: /api
