- id: sgfkit-validate
  name: validate Go game records
  entry: sgfkit validate --allow-empty
  language: rust
  files: '(?i)\.(sgfs?|gib|ngf|ug[fi])$'
  require_serial: true
- id: sgfkit-fix-check
  name: check that Go game records are standard SGF
  entry: sgfkit fix --check --allow-empty
  language: rust
  files: '(?i)\.sgf$'
  require_serial: true
