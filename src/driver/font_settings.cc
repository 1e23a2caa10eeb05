#include "src/driver/font_settings.h"

#include <array>

#include "src/base/text.h"

namespace panecheck::internal {

std::string FontSettings() {
  std::string xml = R"(<?xml version="1.0"?>
<fontconfig>
<dir>/usr/share/fonts</dir>
<dir>/usr/local/share/fonts</dir>
<dir prefix="xdg">fonts</dir>
<cachedir prefix="xdg">fontconfig</cachedir>
<cachedir>/var/cache/fontconfig</cachedir>
)";
  constexpr std::array<std::array<const char*, 2>, 7> kFamilies = {
      {{"sans-serif", "DejaVu Sans"},
       {"sans", "DejaVu Sans"},
       {"sans serif", "DejaVu Sans"},
       {"system-ui", "DejaVu Sans"},
       {"serif", "DejaVu Serif"},
       {"monospace", "DejaVu Sans Mono"},
       {"mono", "DejaVu Sans Mono"}}};
  for (const auto& [generic, family] : kFamilies) {
    xml += Cat(R"(<alias binding="same"><family>)", generic, "</family><prefer><family>", family,
               "</family></prefer></alias>\n");
  }
  return xml + R"(<match target="pattern">
  <edit name="family" mode="append_last"><string>DejaVu Sans</string></edit>
  <edit name="antialias" mode="assign"><bool>true</bool></edit>
  <edit name="hinting" mode="assign"><bool>true</bool></edit>
  <edit name="hintstyle" mode="assign"><const>hintslight</const></edit>
  <edit name="rgba" mode="assign"><const>none</const></edit>
</match>
</fontconfig>
)";
}

}  // namespace panecheck::internal
