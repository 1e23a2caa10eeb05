# yaml-language-server: $schema=../../docs/session.schema.json
#
# Discovering the tools of a paint program, and drawing with one.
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
      mspaint.exe: drawing

x-shared:
  - &window {$from: app, path: window.handle}
  - &sound
    allOf:
      - type: no_hallucinated_tools
      - {type: max_latency_ms, value: 30000}

sessions:
  - name: Drawing
    tests:
      - name: Open it
        prompt: Open Paint. If it offers its manual, say no.
        script:
          - {tool: app, arguments: {programPath: mspaint.exe}}
          - {tool: ui_click, arguments: {windowHandle: *window, name: "No", timeoutMs: 20000}}
        assertions:
          - {type: tool_called, tool: app}
          - {type: window_state, process: drawing, count: 1}
          - *sound

      - name: Discover its tools
        prompt: Which drawing tools does it offer?
        script:
          - {tool: ui_find, arguments: {windowHandle: *window, controlType: ListItem}}
          - text: Among others a pencil, an eraser and lines.
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_find}
              - {type: tool_called, tool: ui_read}
              - {type: tool_called, tool: screenshot_control}
          - {type: output_regex, pattern: "(?i)eraser"}
          - {type: window_state, process: drawing, title: Pencil}
          - *sound

      - name: Pick one
        prompt: Pick the one for straight lines.
        script:
          - {tool: ui_click, arguments: {windowHandle: *window, name: Line}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: window_state, process: drawing, title: Line}
          - *sound

      - name: Pick a colour
        prompt: Make the main colour green.
        script:
          - {tool: ui_click, arguments: {windowHandle: *window, name: Red, controlType: Button}}
          - {tool: ui_click, arguments: {windowHandle: *window, name: Green, controlType: RadioButton}}
          - {tool: keyboard_control, arguments: {action: press, key: escape}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, role: RadioButton, name: Green, exists: false}
          - {type: window_state, process: drawing, title: Line}
          - *sound

      - name: Draw
        prompt: Draw a level line from 300 to 500 pixels right of the window's corner, 250 pixels below it.
        script:
          - tool: mouse_control
            arguments: {action: drag, windowHandle: *window, x: 300, y: 250, endX: 500, endY: 250}
        assertions:
          - {type: tool_param_equals, tool: mouse_control, params: {action: drag}}
          - {type: screen_color, window: Line, x: 400, y: 250, value: "#33d17a"}
          - {type: screen_color, window: Line, x: 400, y: 280, value: "#ffffff"}
          - *sound
