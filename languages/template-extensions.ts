/** Pages and templates, whose markup may have code in it. */
export const TEMPLATE_EXTENSIONS =
  'html htm jinja jinja2 j2 njk nunjucks ejs eta hbs handlebars mustache liquid twig pug jade mako mjml tmpl tpl marko'.split(
    ' ',
  );
