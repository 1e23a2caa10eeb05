sessions:
  - name: Greeting
    tests:
      - prompt: Hello?
        script: [{text: Hello.}]
        assertions: [{type: output_contains, value: Hello}]
