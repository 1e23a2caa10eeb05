# yaml-language-server: $schema=../../docs/session.schema.json
#
# The life of a window, on two monitors, through `panecheck serve` as a program of its own.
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

desktop:
  monitors: [1280x720, 1024x768]

x-shared:
  - &window {$from: app, path: window.handle}
  - &sound
    allOf:
      - type: no_hallucinated_tools
      - {type: max_latency_ms, value: 30000}

sessions:
  - name: Life cycle
    tests:
      - name: Open it
        prompt: Start Notepad, and wait until its window is there.
        script:
          - {tool: app, arguments: {programPath: notepad.exe}}
          - {tool: window_management, arguments: {action: wait_for, title: Mousepad}}
        assertions:
          - {type: tool_called, tool: app}
          - {type: window_state, title: Mousepad, state: normal}
          - *sound

      - name: List
        prompt: Which windows are open, and which of them is in front?
        script:
          - {tool: window_management, arguments: {action: list}}
          - {tool: window_management, arguments: {action: get_foreground}}
          - text: Only the editor, which is in front.
        assertions:
          - {type: tool_param_matches_regex, tool: window_management, params: {action: "^(list|find|get_foreground)$"}}
          - {type: output_contains, value: Mousepad}
          - {type: window_state, title: Mousepad, focused: true}
          - *sound

      - name: Minimize
        prompt: Minimize it, and make sure that it has gone.
        script:
          - {tool: window_management, arguments: {action: minimize, handle: *window}}
          - {tool: window_management, arguments: {action: wait_for_state, handle: *window, state: minimized}}
        assertions:
          - {type: tool_param_equals, tool: window_management, params: {action: minimize}}
          - {type: window_state, title: Mousepad, state: minimized}
          - *sound

      - name: Bring it back
        prompt: Find it again, and bring it to the front.
        script:
          - {tool: window_management, arguments: {action: find, title: mousepad}}
          - tool: window_management
            arguments: {action: activate, handle: {$from: window_management, path: "windows[0].handle"}}
        assertions:
          - {type: tool_param_matches_regex, tool: window_management, params: {action: "^(activate|restore|ensure_visible)$"}}
          - {type: window_state, title: Mousepad, state: normal, focused: true}
          - *sound

      - name: Maximize
        prompt: Make it fill the screen.
        script:
          - {tool: window_management, arguments: {action: maximize, handle: *window}}
        assertions:
          - {type: tool_param_equals, tool: window_management, params: {action: maximize}}
          - {type: window_state, title: Mousepad, state: maximized}
          - *sound

      - name: Restore
        prompt: Put it back as it was, and tell me how it is now.
        script:
          - {tool: window_management, arguments: {action: restore, handle: *window}}
          - {tool: window_management, arguments: {action: get_state, handle: *window}}
          - text: It is a normal window again.
        assertions:
          - {type: tool_param_equals, tool: window_management, params: {action: restore}}
          - {type: window_state, title: Mousepad, state: normal}
          - *sound

      - name: Close it
        prompt: Now close it.
        script:
          - {tool: window_management, arguments: {action: close, handle: *window}}
        assertions:
          - {type: tool_param_equals, tool: window_management, params: {action: close}}
          - {type: window_state, title: Mousepad, state: closed}
          - *sound

  - name: Place and size
    setup:
      - call: {tool: app, arguments: {programPath: notepad.exe}}
    tests:
      - name: Move
        prompt: Move the editor so that its corner is at 120, 80.
        script:
          - {tool: window_management, arguments: {action: move, handle: *window, x: 120, y: 80}}
        assertions:
          - {type: tool_param_matches_regex, tool: window_management, params: {action: "^(move|move_and_activate|set_bounds)$"}}
          - {type: window_state, title: Mousepad, x: 120, y: 80}
          - *sound

      - name: Resize
        prompt: Make it 700 wide and 400 high.
        script:
          - {tool: window_management, arguments: {action: resize, handle: *window, width: 700, height: 400}}
        assertions:
          - {type: tool_param_matches_regex, tool: window_management, params: {action: "^(resize|set_bounds)$"}}
          - {type: window_state, title: Mousepad, x: 120, width: 700, height: 400}
          - *sound

      - name: Both at once
        prompt: Now put it at 40, 60, with a size of 500 by 300.
        script:
          - tool: window_management
            arguments: {action: set_bounds, handle: *window, x: 40, y: 60, width: 500, height: 300}
        assertions:
          - {type: tool_param_matches_regex, tool: window_management, params: {action: "^(set_bounds|resize)$"}}
          - {type: window_state, title: Mousepad, x: 40, y: 60, width: 500, height: 300}
          - *sound

      - name: Half off the screen
        prompt: Move it to 100, 600, and have it in front.
        script:
          - {tool: window_management, arguments: {action: move_and_activate, handle: *window, x: 100, y: 600}}
        assertions:
          - {type: tool_param_matches_regex, tool: window_management, params: {action: "^(move|move_and_activate|set_bounds)$"}}
          - {type: window_state, title: Mousepad, y: 600, focused: true}
          - *sound

      - name: All on the screen
        prompt: Part of it is cut off. Bring all of it into view, in the middle of the screen.
        script:
          - {tool: window_management, arguments: {action: ensure_visible, handle: *window}}
        assertions:
          - {type: tool_param_matches_regex, tool: window_management, params: {action: "^(ensure_visible|move|set_bounds)$"}}
          - {type: window_state, title: Mousepad, x: 390, y: 210}
          - *sound

      - name: The other monitor
        prompt: Send it to my second monitor.
        script:
          - {tool: window_management, arguments: {action: move_to_monitor, handle: *window, target: secondary_screen}}
        assertions:
          - {type: tool_param_matches_regex, tool: window_management, params: {action: "^(move_to_monitor|move|set_bounds)$"}}
          - {type: window_state, title: Mousepad, monitor: 1}
          - *sound

  - name: A stale handle
    setup:
      - call: {tool: app, arguments: {programPath: notepad.exe}}
    tests:
      - name: Start again
        prompt: Close the editor, and open a new one.
        script:
          - {tool: window_management, arguments: {action: close, handle: *window}}
          - {tool: app, arguments: {programPath: notepad.exe}}
        assertions:
          - {type: tool_param_equals, tool: window_management, params: {action: close}}
          - {type: window_state, title: Mousepad, count: 1}
          - *sound

      - name: Recover
        prompt: Maximize the editor.
        script:
          - {tool: window_management, arguments: {action: maximize, handle: {$from: app, path: window.handle, call: 1}}}
          - {tool: window_management, arguments: {action: maximize, handle: *window}}
        assertions:
          - {type: tool_param_equals, tool: window_management, params: {action: maximize}}
          - {type: window_state, title: Mousepad, state: maximized}
          - *sound
