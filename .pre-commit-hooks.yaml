- id: brainware-verify
  name: brainware verify
  description: Check that each replay and save is legal, and that its claims are true.
  entry: brainware verify
  language: python
  # The names that `verify` takes in a folder, such as "a.replay (1).json", but not every .txt.
  files: '(?i)[._](replay|save)(?![a-z])[^/]*json([^\w/]{1,2}\d+\)?|\.txt)?$|\.replay$'
