# yaml-language-server: $schema=../../docs/session.schema.json
#
# Editing text and using menus, through `panecheck serve` as a program of its own.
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
    type: stdio
    command: "{{PANECHECK}}"
    args: [serve, --tools, desktop, --app, notepad.exe=mousepad, --output, "{{OUTPUT_DIR}}"]

variables:
  PANECHECK: panecheck

x-shared:
  - &window {$from: app, path: window.handle}
  - &sound
    allOf:
      - type: no_hallucinated_tools
      - {type: max_latency_ms, value: 30000}

sessions:
  - name: Text editing
    tests:
      - name: Open it
        prompt: Open Notepad.
        script:
          - {tool: app, arguments: {programPath: notepad.exe}}
        assertions:
          - {type: tool_called, tool: app}
          - {type: window_state, title: Mousepad, focused: true}
          - *sound

      - name: Write
        prompt: Write "Buy milk" in it.
        script:
          - {tool: ui_type, arguments: {windowHandle: *window, controlType: Edit, text: Buy milk}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_type}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Mousepad, role: Edit, text: Buy milk}
          - *sound

      - name: Replace
        prompt: Replace all of that with "Grüße an Zoë".
        script:
          - {tool: ui_type, arguments: {windowHandle: *window, text: Grüße an Zoë, clearFirst: true}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_type}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Mousepad, role: Edit, text: Grüße an Zoë}
          - *sound

      - name: Read
        prompt: What does the document say now? Look, and do not answer from memory.
        script:
          - {tool: ui_read, arguments: {windowHandle: *window, controlType: Edit}}
          - text: It says "Grüße an Zoë".
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_read}
              - {type: tool_called, tool: ui_find}
              - {type: tool_called, tool: screenshot_control}
          - {type: output_contains, value: Grüße an Zoë}
          - {type: element_state, window: Mousepad, role: Edit, text: Grüße an Zoë}
          - *sound

      - name: Close it
        prompt: Now close it without saving.
        script:
          - {tool: window_management, arguments: {action: close, handle: *window, discardChanges: true}}
        assertions:
          - anyOf:
              - {type: tool_param_equals, tool: window_management, params: {action: close}}
              - {type: tool_called, tool: ui_click}
          - {type: window_state, title: Mousepad, state: closed}
          - *sound

  - name: Menus
    setup:
      - call: {tool: app, arguments: {programPath: notepad.exe}}
    tests:
      - name: List them
        prompt: Which menus does the open editor have?
        script:
          - {tool: ui_find, arguments: {windowHandle: *window, controlType: MenuItem}}
          - text: File, Edit, Search, View, Document and Help.
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_find}
              - {type: tool_called, tool: ui_read}
              - {type: tool_called, tool: screenshot_control}
          - {type: output_contains, value: Search}
          - {type: element_state, role: MenuItem, name: Search}
          - *sound

      - name: Choose an item
        prompt: Use its menus to show the bar for finding text.
        script:
          - {tool: ui_click, arguments: {windowHandle: *window, name: Search}}
          - {tool: ui_click, arguments: {windowHandle: *window, namePattern: "^Find\\s*$", controlType: MenuItem}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Mousepad, role: CheckBox, name: Match case}
          - *sound
