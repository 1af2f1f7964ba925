# .github/workflows/check.yml, in a repository made from "stepgrade export student".
name: Check
on: push
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: node check.mjs --format github --format html=report.html --min-score 80
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.html
