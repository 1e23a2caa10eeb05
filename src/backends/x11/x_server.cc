#include "src/backends/x11/x_server.h"

#include <algorithm>
#include <array>
#include <iomanip>

#include "src/base/linux/descriptors.h"
#include "src/base/rects.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::x11 {
namespace {

// No keys are bound, so that every key chord reaches the program. The only mouse bindings are
// click-to-focus and the controls of the window frame.
constexpr std::string_view kOpenboxSettings = R"(<?xml version="1.0"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
<focus><focusNew>yes</focusNew><followMouse>no</followMouse></focus>
<placement><policy>Smart</policy><center>yes</center><monitor>Primary</monitor>
  <primaryMonitor>1</primaryMonitor></placement>
<theme><name>Clearlooks</name><titleLayout>LIMC</titleLayout><animateIconify>no</animateIconify>
  <font place="ActiveWindow"><name>DejaVu Sans</name><size>9</size></font>
  <font place="InactiveWindow"><name>DejaVu Sans</name><size>9</size></font></theme>
<desktops><number>1</number><popupTime>0</popupTime></desktops>
<resize><popupShow>Never</popupShow></resize>
<resistance><strength>0</strength><screen_edge_strength>0</screen_edge_strength></resistance>
<keyboard><rebindOnMappingNotify>no</rebindOnMappingNotify></keyboard>
<menu><file>menu.xml</file></menu>
<mouse><screenEdgeWarpTime>0</screenEdgeWarpTime>
  <context name="Client Titlebar">
    <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
    <mousebind button="Middle" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
    <mousebind button="Right" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
  </context>
  <context name="Titlebar"><mousebind button="Left" action="Drag"><action name="Move"/></mousebind></context>
  <context name="Close"><mousebind button="Left" action="Click"><action name="Close"/></mousebind></context>
  <context name="Iconify"><mousebind button="Left" action="Click"><action name="Iconify"/></mousebind></context>
  <context name="Maximize"><mousebind button="Left" action="Click"><action name="ToggleMaximize"/></mousebind></context>
</mouse>
</openbox_config>
)";

// One entry that matches any host and display: a family, then four fields with 16-bit lengths.
std::string AuthorityFile(const std::string& cookie) {
  std::string file = "\xFF\xFF";
  for (const std::string_view field : {{}, {}, {"MIT-MAGIC-COOKIE-1"}, std::string_view(cookie)}) {
    file.append({'\0', static_cast<char>(field.size())}).append(field);
  }
  return file;
}

std::string XorgSettings(Size size) {
  return Cat(R"(Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
  Option "DontVTSwitch" "true"
EndSection
Section "Device"
  Identifier "device"
  Driver "dummy"
  VideoRam )",
             PixelCount(size) / 256 + 65536, R"(
EndSection
Section "Screen"
  Identifier "screen"
  Device "device"
  DefaultDepth 24
EndSection
)");
}

absl::StatusOr<std::vector<std::string>> XCommand(const DesktopOptions& options,
                                                  const Path& folder) {
  std::vector<std::string> command;
  if (options.monitors.empty()) {
    command = {"Xvfb", "-screen", "0", Cat(options.size, "x24")};
  } else {
    const Rect all = BoundingBox(options.monitors);
    PC_RETURN_IF_ERROR(WriteFile(folder / "xorg.conf", XorgSettings(all.size())));
    PC_RETURN_IF_ERROR(MakeFolders(folder / "xorg.conf.d"));
    command = {
        "Xorg",     "-config",           folder / "xorg.conf", "-configdir", folder / "xorg.conf.d",
        "-logfile", folder / "xorg.log", "-novtswitch",        "-sharevts",  "-keeptty"};
  }
  // Without -noreset the server forgets its root properties whenever its last client leaves.
  command.insert(command.end(), {"-displayfd", "3", "-auth", folder / "Xauthority", "-nolisten",
                                 "tcp", "-dpi", "96", "-noreset", "-s", "0"});
  return command;
}

// The X server's own search for a free number starts at :0. It replaces the socket of any display
// that it cannot detect, such as the host's display when it runs in a container.
int UnusedDisplayNumber() {
  while (true) {
    const std::string bytes = RandomBytes(2);
    const int number =
        1000 + (static_cast<uint8_t>(bytes[0]) << 8 | static_cast<uint8_t>(bytes[1])) % 50'000;
    if (!Exists(Cat("/tmp/.X11-unix/X", number))) return number;
  }
}

}  // namespace

absl::StatusOr<XServer> StartXServer(const DesktopOptions& options, Home& home) {
  const Path& folder = home.scratch().path();
  XServer server = {nullptr, {"", RandomBytes(16)}, folder / "Xauthority"};
  PC_RETURN_IF_ERROR(WriteFile(server.authority_file, AuthorityFile(server.address.cookie)));
  // Retry, because another server may take the number between the check and the start.
  for (int attempt = 0; attempt < 3; ++attempt) {
    const int number = UnusedDisplayNumber();
    server.address.display = Cat(":", number);
    PC_ASSIGN_OR_RETURN(std::vector<std::string> command, XCommand(options, folder));
    command.insert(command.begin() + 1, server.address.display);
    PC_ASSIGN_OR_RETURN(Pipe ready, MakePipe());
    PC_ASSIGN_OR_RETURN(server.process, StartServer(command, home, {}, {ready.write.get()}));
    ready.write.Reset();
    // Register this before waiting, because a server killed during start-up also leaves its socket.
    home.scratch().AlsoRemove(Cat("/tmp/.X11-unix/X", number));
    const Deadline deadline(kStartTimeout);
    if (ReadLine(ready.read.get(), deadline)) return server;
    if (deadline.expired()) break;
  }
  return DidNotStart(*server.process);
}

absl::StatusOr<std::unique_ptr<Process>> StartWindowManager(Home& home, const Variables& display) {
  // A separate configuration folder isolates Openbox from files that a test writes in the home.
  const Path folder = home.scratch().path() / "wm";
  PC_RETURN_IF_ERROR(WriteFile(folder / "openbox/rc.xml", kOpenboxSettings));
  PC_RETURN_IF_ERROR(WriteFile(folder / "openbox/menu.xml", "<openbox_menu/>\n"));
  Variables environment = display;
  environment.insert({{"XDG_CONFIG_HOME", folder}, {"XDG_CACHE_HOME", folder}});
  return StartServer({"openbox", "--sm-disable"}, home, environment);
}

}  // namespace panecheck::internal::x11
