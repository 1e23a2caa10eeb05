// The rows, menu button and dialog of libadwaita. Each handler reports to the status label.

#include <adwaita.h>

#include <array>
#include <string>

namespace {

GtkWidget* status = nullptr;
GtkWidget* window = nullptr;

void Report(const std::string& text) {
  gtk_label_set_text(GTK_LABEL(status), ("Last: " + text).c_str());
}

void OnResponse(GObject* /*dialog*/, const char* response) { Report(response); }

// Later versions draw the dialog inside the window.
void Ask() {
#if ADW_CHECK_VERSION(1, 5, 0)
  AdwDialog* dialog = adw_alert_dialog_new("Erase all?", nullptr);
  adw_alert_dialog_add_response(ADW_ALERT_DIALOG(dialog), "erased", "Erase");
  adw_dialog_present(dialog, window);
#else
  GtkWidget* dialog = adw_message_dialog_new(GTK_WINDOW(window), "Erase all?", nullptr);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "erased", "Erase");
  gtk_window_present(GTK_WINDOW(dialog));
#endif
  g_signal_connect(dialog, "response", G_CALLBACK(OnResponse), nullptr);
}

void OnSelected(AdwComboRow* row) {
  Report("speed " + std::to_string(adw_combo_row_get_selected(row)));
}
void OnChanged(GtkEditable* row) { Report(gtk_editable_get_text(row)); }

GtkWidget* Rows() {
  GtkWidget* combo = adw_combo_row_new();
  const std::array<const char*, 3> speeds = {"Slow", "Fast", nullptr};
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(combo), "Speed");
  adw_action_row_set_subtitle(ADW_ACTION_ROW(combo), "Of the fan");
  adw_combo_row_set_model(ADW_COMBO_ROW(combo), G_LIST_MODEL(gtk_string_list_new(speeds.data())));
  g_signal_connect(combo, "notify::selected", G_CALLBACK(OnSelected), nullptr);
  GtkWidget* entry = adw_entry_row_new();
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(entry), "Room");
  g_signal_connect(entry, "changed", G_CALLBACK(OnChanged), nullptr);
  GtkWidget* group = adw_preferences_group_new();
  for (GtkWidget* row : {combo, entry})
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), row);
  return group;
}

GtkWidget* Header(GtkApplication* app) {
  GSimpleAction* erase = g_simple_action_new("erase", nullptr);
  g_signal_connect(erase, "activate", G_CALLBACK(Ask), nullptr);
  g_action_map_add_action(G_ACTION_MAP(app), G_ACTION(erase));
  GMenu* menu = g_menu_new();
  g_menu_append(menu, "Erase…", "app.erase");
  GtkWidget* button = gtk_menu_button_new();
  gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(button), G_MENU_MODEL(menu));
  gtk_menu_button_set_icon_name(GTK_MENU_BUTTON(button), "open-menu-symbolic");
  gtk_widget_set_tooltip_text(button, "More");
  GtkWidget* header = adw_header_bar_new();
  adw_header_bar_pack_end(ADW_HEADER_BAR(header), button);
  return header;
}

void Activate(GtkApplication* app) {
  status = gtk_label_new("Last: nothing");
  window = adw_application_window_new(app);
  GtkWidget* column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  for (GtkWidget* part : {Header(app), Rows(), status}) gtk_box_append(GTK_BOX(column), part);
  adw_application_window_set_content(ADW_APPLICATION_WINDOW(window), column);
  gtk_window_set_title(GTK_WINDOW(window), "Gallery");
  gtk_window_set_default_size(GTK_WINDOW(window), 560, 440);
  gtk_window_present(GTK_WINDOW(window));
}

}  // namespace

int main(int argc, char** argv) {
  AdwApplication* app = adw_application_new("org.example.Gallery", G_APPLICATION_NON_UNIQUE);
  g_signal_connect(app, "activate", G_CALLBACK(Activate), nullptr);
  return g_application_run(G_APPLICATION(app), argc, argv);
}
