# yaml-language-server: $schema=../../docs/session.schema.json
#
# A form, tabs, a long list, two programs together, and an element that is not there.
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
      form: "{{FORM}}"

x-shared:
  - &window {$from: app, path: window.handle}
  - &sound
    allOf:
      - type: no_hallucinated_tools
      - {type: max_latency_ms, value: 30000}

sessions:
  - name: A form
    setup:
      - call: {tool: app, arguments: {programPath: form}}
    tests:
      - name: Fill it in
        prompt: In the open form, give the name Ada, subscribe, and choose the larger size.
        script:
          - {tool: ui_type, arguments: {windowHandle: *window, name: "Name:", text: Ada}}
          - {tool: ui_click, arguments: {windowHandle: *window, nameContains: subscr}}
          - {tool: ui_click, arguments: {windowHandle: *window, controlType: RadioButton, foundIndex: 2}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_type}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, id: name_field, text: Ada}
          - {type: element_state, role: CheckBox, checked: true}
          - {type: element_state, role: RadioButton, name: Large, checked: true}
          - *sound

      - name: A missing element
        prompt: Now press Send, or whatever this form has for that.
        script:
          - {tool: ui_click, arguments: {windowHandle: *window, name: Send, timeoutMs: 200}}
          - {tool: ui_find, arguments: {windowHandle: *window, controlType: Button, sortByProminence: true}}
          - {tool: ui_click, arguments: {windowHandle: *window, name: Submit}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Form, name: "Last: submitted Ada"}
          - *sound

      - name: Another tab
        prompt: Go to the tab called Long.
        script:
          - {tool: ui_click, arguments: {windowHandle: *window, name: Long, controlType: TabItem}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, role: TabItem, name: Long, selected: true}
          - *sound

      - name: Scroll to find
        prompt: Far down there is a button for step 55. Press it.
        script:
          - {tool: ui_click, arguments: {windowHandle: *window, name: Step 55}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_click}
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Form, name: "Last: Step 55"}
          - *sound

  - name: Two programs
    tests:
      - name: Open both
        prompt: Open the program called form, and then Notepad. Write "Grace Hopper" in Notepad.
        script:
          - {tool: app, arguments: {programPath: form}}
          - {tool: app, arguments: {programPath: notepad.exe}}
          - {tool: ui_type, arguments: {windowHandle: *window, text: Grace Hopper}}
        assertions:
          - {type: tool_called, tool: app}
          - {type: window_state, title: Form, focused: false}
          - {type: element_state, window: Mousepad, role: Edit, text: Grace Hopper}
          - *sound

      - name: Carry it over
        prompt: Take what Notepad says, and enter it as the name in the form.
        script:
          - {tool: ui_read, arguments: {windowHandle: *window, controlType: Edit}}
          - {tool: window_management, arguments: {action: find, title: Form}}
          - tool: ui_type
            arguments: {windowHandle: {$from: window_management, path: "windows[0].handle"}, name: "Name:", text: {$from: ui_read, path: text}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_type}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Form, id: name_field, text: Grace Hopper}
          - *sound

      - name: Tidy up
        prompt: Close Notepad without saving, and leave the form open.
        script:
          - {tool: window_management, arguments: {action: close, handle: *window, discardChanges: true}}
        assertions:
          - anyOf:
              - {type: tool_param_equals, tool: window_management, params: {action: close}}
              - {type: tool_called, tool: ui_click}
          - {type: window_state, title: Mousepad, state: closed}
          - {type: window_state, title: Form}
          - *sound
