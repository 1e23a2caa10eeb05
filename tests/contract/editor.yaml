# The turns under `script` are scripted, not recorded from a live model.

servers:
  - name: desktop
    type: stdio
    command: "{{PANECHECK}}"
    args: [serve, --tools, desktop, --app, "editor={{EDITOR}}", --output, "{{OUTPUT_DIR}}"]

x-shared:
  - &window {$from: app, path: window.handle}

sessions:
  - name: Shopping list
    tests:
      - prompt: Open the editor and write "Buy milk".
        script:
          - {tool: app, arguments: {programPath: editor}}
          - {tool: ui_type, arguments: {windowHandle: *window, controlType: Edit, text: Buy milk}}
        assertions:
          - {type: no_error_messages}
          - {type: element_state, role: Edit, text: Buy milk}

      - prompt: Save it as list.txt, and close the editor.
        script:
          - {tool: ui_file, arguments: {windowHandle: *window, filePath: list.txt}}
          - {tool: window_management, arguments: {action: close, handle: *window}}
        assertions:
          - {type: no_error_messages}
          - {type: file_exists, path: list.txt}
