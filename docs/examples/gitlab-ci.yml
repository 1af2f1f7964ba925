# .gitlab-ci.yml, in a repository made from "stepgrade export student".
check:
  image: node:22 # It has Python and a C compiler. For Java, install a JDK first.
  script:
    - node check.mjs --format text --format junit=report.xml --min-score 80
  artifacts:
    when: always
    reports:
      junit: report.xml
