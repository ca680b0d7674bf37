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
    grid:
      body-width: 1020px
