# yaml-language-server: $schema=../../docs/session.schema.json
#
# Keys, shortcuts and the pointer.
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
  - name: Shortcuts
    setup:
      - call: {tool: app, arguments: {programPath: notepad.exe}}
    tests:
      - name: Type
        prompt: With the keyboard, type "one two" into the editor.
        script:
          - {tool: keyboard_control, arguments: {action: type, text: one two}}
          - {tool: keyboard_control, arguments: {action: wait_for_idle}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_type}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Mousepad, role: Edit, text: one two}
          - *sound

      - name: A key, repeated
        prompt: Take back the last four characters.
        script:
          - {tool: keyboard_control, arguments: {action: press, key: backspace, repeat: 4}}
        assertions:
          - {type: tool_param_matches_regex, tool: keyboard_control, params: {action: "^(press|sequence)$"}}
          - {type: element_state, window: Mousepad, role: Edit, text: one}
          - *sound

      - name: Copy and paste
        prompt: With shortcuts, copy all the text and paste it once more at the end.
        script:
          - tool: keyboard_control
            arguments: {action: sequence, sequence: '[{"key":"a","modifiers":"ctrl"},{"key":"c","modifiers":"ctrl"},{"key":"end"}]'}
          - {tool: keyboard_control, arguments: {action: press, key: v, modifiers: ctrl}}
        assertions:
          - {type: tool_param_matches_regex, tool: keyboard_control, params: {action: "^(press|sequence)$"}}
          - {type: element_state, window: Mousepad, role: Edit, text: oneone}
          - *sound

      - name: Hold a key
        prompt: Hold Shift down, press the X key, and let go again.
        script:
          - {tool: keyboard_control, arguments: {action: key_down, key: shift}}
          - {tool: keyboard_control, arguments: {action: press, key: x}}
          - {tool: keyboard_control, arguments: {action: key_up, key: shift}}
        assertions:
          - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Mousepad, role: Edit, text: oneoneX}
          - *sound

      - name: Start over
        prompt: Let go of any key that is still held. Then type "done" in place of everything.
        script:
          - {tool: keyboard_control, arguments: {action: release_all}}
          - {tool: keyboard_control, arguments: {action: type, text: done, clearFirst: true}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: ui_type}
              - {type: tool_called, tool: keyboard_control}
          - {type: element_state, window: Mousepad, role: Edit, text: done}
          - *sound

      - name: Layout
        prompt: Which keyboard layout do I have?
        script:
          - {tool: keyboard_control, arguments: {action: get_keyboard_layout}}
          - text: US English.
        assertions:
          - {type: tool_param_equals, tool: keyboard_control, params: {action: get_keyboard_layout}}
          - {type: tool_result_matches_json, tool: keyboard_control, path: $.keyboardLayout.language_tag, value: en-US}
          - {type: element_state, window: Mousepad, role: Edit, text: done}
          - *sound

  - name: The pointer
    setup:
      - call: {tool: app, arguments: {programPath: form}}
    tests:
      - name: Hover
        prompt: Move the pointer over the word "Pad" in the form, without clicking, and tell me where it is.
        script:
          - {tool: ui_find, arguments: {windowHandle: *window, name: Pad}}
          - tool: mouse_control
            arguments: {action: move, x: {$from: ui_find, path: "items[0].click[0]"}, y: {$from: ui_find, path: "items[0].click[1]"}}
          - {tool: mouse_control, arguments: {action: get_position}}
          - text: It is over the pad.
        assertions:
          - {type: tool_param_equals, tool: mouse_control, params: {action: move}}
          - {type: element_state, window: Form, name: "Last: hover"}
          - *sound

      - name: Double click
        prompt: Double-click there.
        script:
          - {tool: mouse_control, arguments: {action: double_click}}
        assertions:
          - {type: tool_param_equals, tool: mouse_control, params: {action: double_click}}
          - {type: element_state, window: Form, name: "Last: double click"}
          - *sound

      - name: Context menu
        prompt: Open its context menu, and choose to rename.
        script:
          - {tool: mouse_control, arguments: {action: right_click}}
          - {tool: ui_click, arguments: {windowHandle: *window, name: Rename}}
        assertions:
          - {type: tool_param_matches_regex, tool: mouse_control, params: {action: "^(right_click|click)$"}}
          - {type: element_state, window: Form, name: "Last: rename"}
          - *sound

      - name: Click
        prompt: With the mouse, tick the box for subscribing.
        script:
          - {tool: ui_find, arguments: {windowHandle: *window, className: check box}}
          - tool: mouse_control
            arguments: {action: click, x: {$from: ui_find, path: "items[0].click[0]"}, y: {$from: ui_find, path: "items[0].click[1]"}}
        assertions:
          - anyOf:
              - {type: tool_called, tool: mouse_control}
              - {type: tool_called, tool: ui_click}
          - {type: element_state, role: CheckBox, checked: true}
          - *sound

      - name: Middle click
        prompt: Write "ab" as the name, select the "a", and paste the selection behind it with the middle button.
        script:
          - {tool: ui_type, arguments: {windowHandle: *window, automationId: name_field, text: ab}}
          - {tool: keyboard_control, arguments: {action: press, key: home}}
          - {tool: keyboard_control, arguments: {action: press, key: right, modifiers: shift}}
          - {tool: ui_find, arguments: {windowHandle: *window, automationId: name_field}}
          - tool: mouse_control
            arguments: {action: middle_click, x: {$from: ui_find, path: "items[0].click[0]"}, y: {$from: ui_find, path: "items[0].click[1]"}}
        assertions:
          - {type: tool_param_matches_regex, tool: mouse_control, params: {action: "^(middle_click|click)$"}}
          - {type: element_state, id: name_field, text: aba}
          - *sound

      - name: Wheel
        prompt: Turn the wheel up by three notches over the age.
        script:
          - {tool: ui_find, arguments: {windowHandle: *window, controlType: Spinner}}
          - tool: mouse_control
            arguments: {action: scroll, direction: up, amount: 3, x: {$from: ui_find, path: "items[0].click[0]"}, y: {$from: ui_find, path: "items[0].click[1]"}}
        assertions:
          - {type: tool_param_equals, tool: mouse_control, params: {action: scroll}}
          - {type: element_state, role: Spinner, value: 3}
          - *sound
