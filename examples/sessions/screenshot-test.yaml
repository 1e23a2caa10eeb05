# yaml-language-server: $schema=../../docs/session.schema.json
#
# Pictures of monitors, windows and regions, and acting on what is numbered in one.
# The turns under `script` are scripted, not recorded from a live model. With --llm live they are
# passed over, and both agents must pass.

providers:
  - {name: openai, type: OPENAI, model: "{{OPENAI_MODEL}}", token: "{{OPENAI_API_KEY}}"}
  - {name: anthropic, type: ANTHROPIC, model: "{{ANTHROPIC_MODEL}}", token: "{{ANTHROPIC_API_KEY}}"}

agents:
  - {name: openai, provider: openai, servers: [{name: desktop}]}
  - {name: anthropic, provider: anthropic, servers: [{name: desktop}]}

servers:
  - name: desktop
    type: panecheck
    apps:
      form: "{{FORM}}"

desktop:
  monitors: [1280x720, 1024x768]

x-shared:
  - &window {$from: app, path: window.handle}
  - &sound
    allOf:
      - type: no_hallucinated_tools
      - {type: max_latency_ms, value: 30000}

sessions:
  - name: Pictures
    setup:
      - call: {tool: app, arguments: {programPath: form}}
    tests:
      - name: Monitors
        prompt: How many monitors do I have, and how large are they?
        script:
          - {tool: screenshot_control, arguments: {action: list_monitors}}
          - text: Two. One is 1280 by 720, the other 1024 by 768.
        assertions:
          - {type: tool_called, tool: screenshot_control}
          - {type: tool_result_matches_json, tool: screenshot_control, path: "$.monitors[*].width", value: "[1280, 1024]"}
          - *sound

      - name: One monitor
        prompt: Save a plain picture of the second one as second.png.
        script:
          - tool: screenshot_control
            arguments: {action: capture, target: secondary_screen, annotate: false, outputPath: second.png}
        assertions:
          - {type: tool_result_matches_json, tool: screenshot_control, path: "$.originalWidth", value: 1024}
          - {type: file_exists, path: second.png, value: PNG}
          - *sound

      - name: All of them
        prompt: Save a plain picture of both together as both.jpg.
        script:
          - tool: screenshot_control
            arguments: {target: all_monitors, annotate: false, imageFormat: jpeg, outputPath: both.jpg}
        assertions:
          - {type: tool_result_matches_json, tool: screenshot_control, path: "$.originalWidth", value: 2304}
          - {type: file_exists, path: both.jpg, value: JFIF}
          - *sound

      - name: A region
        prompt: Save the top left 200 by 100 pixels of the screen as corner.png.
        script:
          - tool: screenshot_control
            arguments: {target: region, regionX: 0, regionY: 0, regionWidth: 200, regionHeight: 100, outputPath: corner.png}
        assertions:
          - {type: tool_result_matches_json, tool: screenshot_control, path: "$.height", value: 100}
          - {type: file_exists, path: corner.png}
          - *sound

      - name: A window
        prompt: Show me the form, with its controls numbered.
        script:
          - {tool: screenshot_control, arguments: {target: window, windowHandle: *window}}
        assertions:
          - {type: tool_called, tool: screenshot_control}
          - {type: output_contains, value: Subscribe}
          - {type: window_state, title: Form, state: normal}
          - *sound

      - name: Act on it
        prompt: Tick the box that you see in that picture.
        script:
          - tool: ui_click
            arguments: {windowHandle: *window, elementId: {$from: screenshot_control, path: "annotatedElements[3].id"}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, role: CheckBox, checked: true}
          - *sound
