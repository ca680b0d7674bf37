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
    tbl-colwidths: false
    # Lines of 100 characters must fit, and a formula that does not must scroll.
    include-in-header:
      text: |
        <style>
        main pre.sourceCode code { font-size: 13.5px; }
        main .math.display { display: block; overflow: auto hidden; }
        </style>
