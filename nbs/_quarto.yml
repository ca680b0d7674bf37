project:
  type: website

website:
  title: icekde
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1

format:
  html:
    theme: default
    toc: true
    html-math-method: mathml  # the pages read offline
    grid:
      body-width: 960px
