//   form_imgui [ROWS]

#include "tests/apps/form_imgui.h"

#include <GL/gl.h>
#include <imgui.h>
#include <imgui_impl_opengl2.h>
#include <unistd.h>

#include <array>
#include <string>
#include <vector>

// Programs add overloads of their own.
namespace ImGui {
inline bool Button(const std::string& label) { return Button(label.c_str()); }
}  // namespace ImGui

#include "panecheck/imgui.h"

namespace {

std::string last = "nothing";
int row_count = 300;

void Teller(const std::string& name) {
  if (ImGui::Button(name.c_str())) last = name;
}

void FieldsPage() {
  static std::array<char, 100> name;
  static std::array<char, 100> password;
  static bool subscribe = false;
  static int size = 0, colour = 0, age = 0, volume = 0;
  ImGui::InputText("Name##name_field", name.data(), name.size());
  ImGui::TextUnformatted("Password:");
  ImGui::SameLine();
  ImGui::InputText("##password", password.data(), password.size(), ImGuiInputTextFlags_Password);
  ImGui::Checkbox("Subscribe", &subscribe);
  ImGui::RadioButton("Small", &size, 0);
  ImGui::RadioButton("Large", &size, 1);
  constexpr std::array kColours = {"Red", "Green", "Blue"};
  if (ImGui::Combo("Colour", &colour, kColours.data(), 3))
    last = kColours.at(static_cast<size_t>(colour));
  ImGui::InputInt("Age", &age);
  ImGui::SliderInt("Volume", &volume, 0, 100);
  ImGui::Text("Pad");
  if (ImGui::IsItemHovered() && last == "nothing") last = "hover";
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) last = "double click";
  if (ImGui::BeginPopupContextItem("pad")) {
    if (ImGui::Selectable("Rename")) last = "rename";
    ImGui::EndPopup();
  }
  ImGui::BeginDisabled(name[0] == 0);
  if (ImGui::Button("Submit")) last = std::string("submitted ") + name.data();
  ImGui::EndDisabled();
}

void RowsPage() {
  static int chosen = -1;
  if (!ImGui::BeginTable("table", 2, ImGuiTableFlags_ScrollY, {0, 300})) return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Item");
  ImGui::TableSetupColumn("Price");
  ImGui::TableHeadersRow();
  ImGuiListClipper clipper;
  for (clipper.Begin(row_count); clipper.Step();) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::TableNextColumn();
      if (ImGui::Selectable(("Row " + std::to_string(row)).c_str(), chosen == row)) chosen = row;
      ImGui::TableNextColumn();
      ImGui::Text("%d", row * 7);
    }
  }
  ImGui::EndTable();
}

void TreePage() {
  static bool apple = false;
  if (!ImGui::TreeNode("Fruit")) return;
  ImGui::Selectable("Apple", &apple);
  ImGui::TreePop();
}

void TrickyPage() {
  static double start = 1e9;
  static double freeze = 1e9;
  if (ImGui::Button("Start")) start = ImGui::GetTime();
  const auto share = static_cast<float>(std::clamp((ImGui::GetTime() - start) / 0.6, 0.0, 1.0));
  ImGui::SetCursorPosX(10 + 300 * share);
  Teller("Moving");
  ImGui::BeginDisabled(share < 1);
  Teller("Locked");
  ImGui::EndDisabled();
  Teller("Covered");
  if (share < 1) {
    ImGui::SetNextWindowPos(ImGui::GetItemRectMin());
    ImGui::Begin("##cover", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
    Teller("Cover");
    ImGui::End();
  }
  ImGui::Dummy({0, 30});
  if (share == 1) Teller("Late");
  if (ImGui::Button("Freeze")) freeze = ImGui::GetTime() + 0.1;
  if (ImGui::GetTime() > freeze) pause();
}

void LongPage() {
  ImGui::BeginChild("steps", {0, 300});
  for (int i = 0; i < 60; ++i) Teller("Step " + std::to_string(i));
  ImGui::EndChild();
}

// The widgets that the other forms lack.
void MorePage() {
  static std::array<float, 3> position = {};
  static float speed = 0.5F;
  static int city = 0, unit = 0;
  static bool shows_tools = false;
  static std::string notes;
  ImGui::DragFloat3("Position", position.data());
  ImGui::SliderFloat("Speed", &speed, 0, 2);
  constexpr std::array kCities = {"Bern", "Kyiv", "Lima", "Oslo", "Riga", "Rome"};
  ImGui::ListBox("City", &city, kCities.data(), 6, 3);
  if (ImGui::BeginCombo("Unit", std::to_string(unit).c_str())) {
    for (int i = 0; i < 50; ++i) {
      if (ImGui::Selectable(std::to_string(i).c_str(), i == unit)) unit = i;
    }
    ImGui::EndCombo();
  }
  ImGui::InputTextMultiline("Notes", &notes, {0, 40});
  if (ImGui::TreeNodeEx("Arrow", ImGuiTreeNodeFlags_OpenOnArrow)) {
    ImGui::BulletText("at %.1f", static_cast<double>(position[1]));
    ImGui::TreePop();
  }
  if (ImGui::Button(std::string("Unseen"))) last = "unseen";
  ImGui::Dummy({40, 20});
  if (ImGui::IsItemClicked()) last = "knob";
  panecheck::expose::AddToImGui({.name = "Knob", .type = "Knob", .properties = {{"speed", speed}}});
  ImGui::Checkbox("Tools", &shows_tools);
  if (!shows_tools) return;
  ImGui::SetNextWindowPos({250, 300}, ImGuiCond_Appearing);
  ImGui::SetNextWindowSize({150, 80}, ImGuiCond_Appearing);
  ImGui::Begin("Tool box", &shows_tools);
  Teller("Hammer");
  ImGui::End();
}

// ImGui skips what is in a table or a child window while that is out of view.
void FarPage() {
  static int level = 0;
  ImGui::BeginChild("far", {0, 300});
  ImGui::VSliderInt("Level", {20, 100}, &level, 0, 9);
  ImGui::Dummy({0, 500});
  if (ImGui::BeginTable("wide", 30, ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY, {0, 100})) {
    for (int cell = 0; cell < 600; ++cell) {
      if (ImGui::TableNextColumn() || cell % 30 == 0) ImGui::Text("Cell %d", cell);
    }
    ImGui::EndTable();
  }
  ImGui::Dummy({0, 500});
  ImGui::BeginChild("inner", {0, 50});
  Teller("Deep");
  ImGui::EndChild();
  ImGui::EndChild();
}

void MenuBar() {
  if (!ImGui::BeginMenuBar()) return;
  if (ImGui::BeginMenu("File")) {
    if (ImGui::MenuItem("New", "Ctrl+N")) last = "new";
    if (ImGui::BeginMenu("Recent")) {
      if (ImGui::MenuItem("One")) last = "one";
      ImGui::EndMenu();
    }
    // NOLINTNEXTLINE(modernize-use-nullptr): as many write it.
    ImGui::MenuItem("Print", NULL, false, false);
    ImGui::EndMenu();
  }
  ImGui::EndMenuBar();
}

}  // namespace

void SetUpForm(int argc, char** argv) {
  if (argc > 1) row_count = std::stoi(argv[1]);
  ImGui::CreateContext();
  ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  ImGui_ImplOpenGL2_Init();
}

bool DrawForm(bool asked_to_close) {
  ImGui_ImplOpenGL2_NewFrame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("##form", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  MenuBar();
  if (ImGui::BeginTabBar("form.tabs")) {
    for (const auto& [name, page] :
         {std::pair("Fields", &FieldsPage), std::pair("Rows", &RowsPage),
          std::pair("Tree", &TreePage), std::pair("Tricky", &TrickyPage),
          std::pair("Long", &LongPage), std::pair("More", &MorePage), std::pair("Far", &FarPage)}) {
      if (!ImGui::BeginTabItem(name)) continue;
      page();
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::Text("Last: %s", last.c_str());
  bool goes_on = true;
  if (asked_to_close) ImGui::OpenPopup("Save the form?");
  if (bool open = true; ImGui::BeginPopupModal("Save the form?", &open)) {
    goes_on = !ImGui::Button("Discard");
    if (ImGui::Button("Cancel")) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::End();
  ImGui::Render();
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
  return goes_on;
}
