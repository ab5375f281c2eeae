site_name: floorcert
theme:
  name: material
  font: false
  features: [navigation.sections]
markdown_extensions:
  - tables
  - pymdownx.superfences:
      relaxed_headers: true
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_section_style: list
            heading_level: 3
            separate_signature: true
            show_root_heading: true
            show_source: false
validation:
  omitted_files: warn
  anchors: warn
nav:
  - index.md
  - Reproduce and check the paper:
      - installing.md
      - reproducing.md
      - claims.md
      - manuscript.md
      - verifying.md
      - cluster.md
  - Try your own method:
      - compare.md
      - configuration.md
      - studies.md
  - Certify your own system:
      - certifying.md
      - files.md
      - spot-check.md
      - questions.md
      - watching.md
  - Companion methods:
      - crc.md
      - shields.md
  - Reference and proofs:
      - glossary.md
      - api.md
      - certificate.md
      - spot-check-proofs.md
      - methods.md
      - theory.md
      - real-workloads.md
      - speed.md
      - architecture.md
