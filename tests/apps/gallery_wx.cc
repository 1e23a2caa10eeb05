// A wxWidgets program. Each handler reports to the status bar and to a label.

#include <wx/app.h>
#include <wx/button.h>
#include <wx/checkbox.h>
#include <wx/choice.h>
#include <wx/frame.h>
#include <wx/listctrl.h>
#include <wx/menu.h>
#include <wx/msgdlg.h>
#include <wx/panel.h>
#include <wx/sizer.h>
#include <wx/slider.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>

namespace {

class Gallery : public wxFrame {
 public:
  Gallery() : wxFrame(nullptr, wxID_ANY, "Gallery", wxDefaultPosition, {420, 480}) {
    AddMenu();
    CreateStatusBar();
    auto* panel = new wxPanel(this);
    auto* sizer = new wxFlexGridSizer(2, 8, 8);
    const auto add = [&](const char* label, const auto& make_control) {
      sizer->Add(new wxStaticText(panel, wxID_ANY, label), 0, wxALIGN_CENTER_VERTICAL);
      sizer->Add(make_control(), 0, wxEXPAND);
    };
    const wxString sizes[] = {"Small", "Large"};  // NOLINT(modernize-avoid-c-arrays)
    add("Name:", [&] { return new wxTextCtrl(panel, wxID_ANY); });
    add("Size:",
        [&] { return new wxChoice(panel, wxID_ANY, wxDefaultPosition, wxDefaultSize, 2, sizes); });
    add("Heat:", [&] { return new wxSlider(panel, wxID_ANY, 0, 0, 10); });
    add("", [&] { return new wxCheckBox(panel, wxID_ANY, "Olives"); });
    auto* list = new wxListView(panel, wxID_ANY, wxDefaultPosition, {260, 140});
    list->AppendColumn("Topping", wxLIST_FORMAT_LEFT, 200);
    for (const char* name : {"Tomato", "Mushroom", "Pepper"}) list->InsertItem(0, name);
    add("Toppings:", [&] { return list; });
    add("Last:", [&] { return last_ = new wxStaticText(panel, wxID_ANY, "nothing"); });
    panel->SetSizer(sizer);
    Bind(wxEVT_TEXT, [&](wxCommandEvent& event) { Report("name " + event.GetString()); });
    Bind(wxEVT_CHOICE, [&](wxCommandEvent& event) { Report("size " + event.GetString()); });
    Bind(wxEVT_SLIDER,
         [&](wxCommandEvent& it) { Report(wxString::Format("heat %d", it.GetInt())); });
    Bind(wxEVT_CHECKBOX, [&](wxCommandEvent&) { Report("with olives"); });
    Bind(wxEVT_LIST_ITEM_SELECTED, [&](wxListEvent& event) { Report("Added " + event.GetText()); });
  }

 private:
  void AddMenu() {
    auto* menu = new wxMenu;
    menu->Append(wxID_OK, "&Send...\tCtrl+S");
    auto* bar = new wxMenuBar;
    bar->Append(menu, "&Order");
    SetMenuBar(bar);
    Bind(wxEVT_MENU, [&](wxCommandEvent&) {
      if (wxMessageBox("Send the order?", "Order", wxYES_NO, this) == wxYES) Report("sent");
    });
  }

  void Report(const wxString& text) {
    SetStatusText(text);
    last_->SetLabel(text);
  }

  wxStaticText* last_ = nullptr;
};

class Program : public wxApp {
 public:
  bool OnInit() override { return (new Gallery)->Show(); }
};

}  // namespace

int main(int argc, char** argv) {
  wxApp::SetInstance(new Program);
  return wxEntry(argc, argv);
}
