- id: brainware-verify
  name: brainware verify
  description: Check that each replay and save is legal, and that its claims are true.
  entry: brainware verify
  language: python
  files: (?i)\.(replay|save)\.json$
