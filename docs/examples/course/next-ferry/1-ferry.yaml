format: 1
step: A
title: Days until the next ferry
points: 2
cases:
  - name: later this month
    now: 2031-03-04T12:00:00
    files: { reply.json: '{"next": "2031-03-09"}' }
    transcript: |
      The next ferry leaves in 5 days.
  - name: across a leap day
    now: 2032-02-27T12:00:00
    files: { reply.json: '{"next": "2032-03-02"}' }
    transcript: |
      The next ferry leaves in 4 days.
