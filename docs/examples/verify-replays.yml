name: Verify replays
on: [push, pull_request]
permissions:
  contents: read
jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$BRAINWARE_SOURCE"
        env:
          BRAINWARE_SOURCE: ${{ vars.BRAINWARE_SOURCE }}
      - run: brainware verify submissions --strict --bots --junit report.xml
      - run: brainware score submissions --bots --markdown >> "$GITHUB_STEP_SUMMARY"
        if: always()
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.xml
