overlay: 1.0.0
info:
  title: Give each request one raw body
  version: 1.0.0
actions:
  - target: $.paths.*.post.requestBody.content['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet']
    description: The generator would declare the field Body twice. The middleware hands on every file as text/csv.
    remove: true
