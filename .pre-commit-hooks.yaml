- id: docweft-check
  name: docweft check
  description: Check the translations that docweft.toml names.
  entry: docweft check
  language: python
  pass_filenames: false
