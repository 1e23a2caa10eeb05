# This workflow has not been run yet. Its Windows job will be panecheck's first build with MSVC, and
# its first run on real Windows.
name: Test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/panecheck
          key: linux-${{ github.sha }}
          restore-keys: linux-
      - run: scripts/test
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: results-linux
          path: build/default/panecheck-results

  windows:
    # Its Notepad is the classic one, which the tests drive.
    runs-on: windows-2022
    timeout-minutes: 120
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/AppData/Local/vcpkg/archives
          key: vcpkg-${{ hashFiles('vcpkg.json') }}
      - name: Build
        run: |
          call "%ProgramFiles%\Microsoft Visual Studio\2022\Enterprise\VC\Auxiliary\Build\vcvars64.bat"
          set "VCPKG_ROOT=%VCPKG_INSTALLATION_ROOT%"
          cmake --preset windows && cmake --build --preset windows
      # The runner has one monitor.
      - run: ctest --preset windows --exclude-regex MonitorsTest
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: results-windows
          path: build/windows/panecheck-results
