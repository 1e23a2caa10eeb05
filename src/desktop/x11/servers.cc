#include "src/desktop/x11/servers.h"

#include <algorithm>
#include <array>
#include <iomanip>

#include "src/base/linux/descriptors.h"
#include "src/base/percent.h"
#include "src/base/rects.h"
#include "src/desktop/platform.h"

namespace panecheck::internal {
namespace {

struct ServerInfo {
  std::string_view name;
  const char* purpose;
  const char* package;
  const char* folders;  // Searched before PATH.
  bool optional;
};

// /usr/bin/Xorg can be a wrapper that admits console users only.
constexpr std::array<ServerInfo, 5> kServers = {{
    {"Xvfb", "the private X server", "xvfb", "", false},
    {"openbox", "the window manager", "openbox", "", false},
    {"dbus-daemon", "the private message bus", "dbus", "", false},
    {"at-spi2-registryd", "accessibility", "at-spi2-core",
     "/usr/libexec:/usr/lib/at-spi2-core:/usr/lib:", false},
    {"Xorg", "several monitors", "xserver-xorg-video-dummy",
     "/usr/lib/xorg:/usr/libexec:/usr/lib:", true},
}};

Requirement Check(const ServerInfo& info) {
  const std::string name(info.name);
  return {name, info.purpose, info.package, info.optional,
          FindProgram(name, info.folders + GetVariable("PATH"))};
}

}  // namespace

std::vector<Requirement> CheckRequirements() {
  std::vector<Requirement> requirements;
  std::transform(kServers.begin(), kServers.end(), std::back_inserter(requirements), Check);
  return requirements;
}

namespace x11 {
namespace {

// No key is bound, so that every chord reaches the program. Mouse bindings are left to a click that
// focuses, and to the frame.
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

// One entry for any host and display: a family, then four fields with 16-bit lengths.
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
    const Rect all = Hull(options.monitors);
    PC_RETURN_IF_ERROR(WriteFile(folder / "xorg.conf", XorgSettings(all.size())));
    PC_RETURN_IF_ERROR(MakeFolders(folder / "xorg.conf.d"));
    command = {
        "Xorg",     "-config",           folder / "xorg.conf", "-configdir", folder / "xorg.conf.d",
        "-logfile", folder / "xorg.log", "-novtswitch",        "-sharevts",  "-keeptty"};
  }
  // Without -noreset the server forgets its root properties whenever its last client leaves.
  command.insert(command.end(), {"-displayfd", "3", "-auth", folder / "Xauthority", "-nolisten",
                                 "tcp", "-dpi", "96", "-noreset", "-s", "0"});
  if (!options.opengl) command.insert(command.end(), {"-extension", "GLX"});
  return command;
}

// The server's own search starts at :0, and replaces the socket of a display that it cannot see,
// such as the host's in a container.
int UnusedDisplayNumber() {
  while (true) {
    const std::string bytes = RandomBytes(2);
    const int number =
        1000 + (static_cast<uint8_t>(bytes[0]) << 8 | static_cast<uint8_t>(bytes[1])) % 50'000;
    if (!Exists(Cat("/tmp/.X11-unix/X", number))) return number;
  }
}

// D-Bus addresses escape like URLs, which also makes them safe in XML.
std::string EscapeAddress(const std::string& path) { return PercentEncode(path, "/-"); }

}  // namespace

absl::StatusOr<std::unique_ptr<Process>> StartServer(std::vector<std::string> command, Home& home,
                                                     const Variables& more_environment,
                                                     std::vector<int> passed_fds) {
  const Requirement requirement = Check(*std::find_if(
      kServers.begin(), kServers.end(), [&](const auto& info) { return info.name == command[0]; }));
  if (!requirement.found) {
    return Error(
        ErrorCode::kNotInstalled,
        Cat(requirement.name, " is not installed; it is needed for ", requirement.purpose, "."),
        Cat("On Debian and Ubuntu: sudo apt-get install ", requirement.package,
            "\nTo see all that is missing: panecheck doctor"));
  }
  command[0] = *requirement.found;
  ProcessSpec spec = {std::move(command), more_environment, home.scratch().path(),
                      std::move(passed_fds)};
  spec.lease_fd = home.scratch().lease_fd();
  spec.environment.insert(home.environment().begin(), home.environment().end());
  spec.environment.erase("LD_PRELOAD");  // Meant for the program under test.
  return Process::Start(spec);
}

absl::Status DidNotStart(Process& server) {
  server.WaitForExit(Deadline(Millis(500)));
  return Error(ErrorCode::kDisplayLost, "The desktop did not start: " + server.Obituary(),
               server.name() == "Xorg"
                   ? "Several monitors need: sudo apt-get install xserver-xorg-video-dummy"
                   : "To check this machine: panecheck doctor");
}

absl::StatusOr<XServer> StartXServer(const DesktopOptions& options, Home& home) {
  const Path& folder = home.scratch().path();
  XServer server = {nullptr, {"", RandomBytes(16)}, folder / "Xauthority"};
  PC_RETURN_IF_ERROR(WriteFile(server.authority_file, AuthorityFile(server.address.cookie)));
  // Another server may take the number between our look and the start.
  for (int attempt = 0; attempt < 3; ++attempt) {
    const int number = UnusedDisplayNumber();
    server.address.display = Cat(":", number);
    PC_ASSIGN_OR_RETURN(std::vector<std::string> command, XCommand(options, folder));
    command.insert(command.begin() + 1, server.address.display);
    PC_ASSIGN_OR_RETURN(Pipe ready, MakePipe());
    PC_ASSIGN_OR_RETURN(server.process, StartServer(command, home, {}, {ready.write.get()}));
    ready.write.Reset();
    // Now, since a server that is killed as it starts leaves its socket too.
    home.scratch().AlsoRemove(Cat("/tmp/.X11-unix/X", number));
    const Deadline deadline(kStartPatience);
    if (ReadLine(ready.read.get(), deadline)) return server;
    if (deadline.expired()) break;
  }
  return DidNotStart(*server.process);
}

absl::StatusOr<MessageBus> StartMessageBus(Home& home) {
  const Path& folder = home.scratch().path();
  MessageBus bus;
  bus.address = "unix:path=" + EscapeAddress(folder / "run/bus");
  PC_RETURN_IF_ERROR(WriteFile(folder / "bus.conf", Cat(R"(<busconfig>
<type>session</type>
<listen>)",
                                                        bus.address, R"(</listen>
<auth>EXTERNAL</auth>
<policy context="default">
  <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy>
<limit name="max_replies_per_connection">50000</limit>
<limit name="max_match_rules_per_connection">50000</limit>
<limit name="max_incoming_bytes">1000000000</limit>
<limit name="max_outgoing_bytes">1000000000</limit>
<limit name="max_message_size">134217728</limit>
</busconfig>
)")));
  PC_ASSIGN_OR_RETURN(Pipe ready, MakePipe());
  PC_ASSIGN_OR_RETURN(bus.process,
                      StartServer({"dbus-daemon", "--nofork", "--nopidfile", "--nosyslog",
                                   "--print-address=3", "--config-file=bus.conf"},
                                  home, {}, {ready.write.get()}));
  bus.ready = std::move(ready.read);
  return bus;
}

absl::StatusOr<std::unique_ptr<Process>> StartWindowManager(Home& home, const Variables& display) {
  // Its own configuration folder keeps it away from what a test writes into the home folder.
  const Path folder = home.scratch().path() / "wm";
  PC_RETURN_IF_ERROR(WriteFile(folder / "openbox/rc.xml", kOpenboxSettings));
  PC_RETURN_IF_ERROR(WriteFile(folder / "openbox/menu.xml", "<openbox_menu/>\n"));
  Variables environment = display;
  environment.insert({{"XDG_CONFIG_HOME", folder}, {"XDG_CACHE_HOME", folder}});
  return StartServer({"openbox", "--sm-disable"}, home, environment);
}

}  // namespace x11
}  // namespace panecheck::internal
