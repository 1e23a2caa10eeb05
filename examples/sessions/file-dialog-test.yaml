# yaml-language-server: $schema=../../docs/session.schema.json
#
# Saving through the programs' own dialogs.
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
      notepad.exe: mousepad
      mspaint.exe: drawing

x-shared:
  - &window {$from: app, path: window.handle}
  - &sound
    allOf:
      - type: no_hallucinated_tools
      - {type: max_latency_ms, value: 30000}

sessions:
  - name: Saving text
    setup:
      - call: {tool: app, arguments: {programPath: notepad.exe}}
    tests:
      - name: Save as
        prompt: Write "first draft" in the editor, and save it as {{OUTPUT_DIR}}/draft.txt.
        script:
          - {tool: ui_type, arguments: {windowHandle: *window, text: first draft}}
          - {tool: ui_file, arguments: {windowHandle: *window, filePath: "{{OUTPUT_DIR}}/draft.txt"}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_file}
              - {type: tool_called, tool: ui_click}
          - {type: file_exists, path: draft.txt, pattern: ^first draft$}
          - {type: window_state, title: draft.txt}
          - *sound

      - name: Save again
        prompt: Change it to "second draft", and save it again.
        script:
          - {tool: ui_type, arguments: {windowHandle: *window, text: second draft, clearFirst: true}}
          - {tool: ui_file, arguments: {windowHandle: *window}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_file}
              - {type: tool_called, tool: keyboard_control}
              - {type: tool_called, tool: ui_click}
          - {type: file_exists, path: draft.txt, pattern: ^second draft$}
          - *sound

      - name: Open the dialog
        prompt: Bring up the dialog for saving under another name, and leave it open.
        script:
          - {tool: keyboard_control, arguments: {action: press, key: s, modifiers: "ctrl,shift"}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: window_state, title: Save As}
          - *sound

      - name: Leave it
        prompt: I have changed my mind. Get rid of that dialog.
        script:
          - {tool: ui_click, arguments: {windowHandle: *window, name: Cancel}}
        assertions:
          - anyOf:
              - {type: tool_param_equals, tool: window_management, params: {action: close}}
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: window_state, title: Save As, state: closed}
          - {type: window_state, title: draft.txt}
          - *sound

  - name: Saving a picture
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

      - name: Save as
        prompt: Save the picture as {{OUTPUT_DIR}}/empty.png.
        script:
          - {tool: ui_file, arguments: {windowHandle: *window, filePath: "{{OUTPUT_DIR}}/empty.png"}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_file}
              - {type: tool_called, tool: ui_click}
          - {type: file_exists, path: empty.png, value: PNG}
          - *sound
