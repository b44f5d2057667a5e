overlay: 1.0.0
info:
  title: Keep the signatures that the Go client was released with
  version: 1.0.0
actions:
  - target: $.paths['/v1/players/{id}/stats'].get.parameters
    description: An operation's first parameter adds an argument to its method. Set this one with a RequestEditorFn.
    remove: true
