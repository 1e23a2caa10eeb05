// A form for the element tests, for GTK 3 and GTK 4. form_qt.cc and form.html show the same one.
// Whatever is done to it is told by the label at the bottom.
//
//   form_gtk [ROWS]

#include <gtk/gtk.h>
#include <unistd.h>

#include <functional>
#include <string>

namespace {

GtkWidget* window = nullptr;
GtkWidget* status = nullptr;
int row_count = 300;

void ShowStatus(const std::string& text) {
  gtk_label_set_text(GTK_LABEL(status), ("Last: " + text).c_str());
}

// A popup that closes over the pad must not undo the news of what was chosen in it.
void TellOfHover() {
  if (g_str_has_suffix(gtk_label_get_text(GTK_LABEL(status)), "nothing")) ShowStatus("hover");
}

using Handler = std::function<void()>;

void On(gpointer object, const char* signal, Handler handler) {
  const auto run = +[](Handler* data) { (*data)(); };
  g_signal_connect_swapped(object, signal, G_CALLBACK(run), new Handler(std::move(handler)));
}

// Repeats while `step` returns true.
void Every(guint milliseconds, std::function<bool()> step) {
  const auto run = [](gpointer data) -> gboolean {
    return (*static_cast<decltype(step)*>(data))();
  };
  g_timeout_add(milliseconds, run, new auto(std::move(step)));
}

GtkWidget* Button(const char* label, Handler handler) {
  GtkWidget* button = gtk_button_new_with_mnemonic(label);
  On(button, "clicked", std::move(handler));
  return button;
}

GMenuModel* Menus(const char* id) {
  static GtkBuilder* const kBuilder = gtk_builder_new_from_string(R"(<interface>
<menu id="bar"><submenu><attribute name="label">_File</attribute>
  <item><attribute name="label">_New</attribute><attribute name="action">app.new</attribute></item>
  <submenu><attribute name="label">_Recent</attribute>
    <item><attribute name="label">One</attribute><attribute name="action">app.one</attribute></item>
  </submenu>
  <item><attribute name="label">_Open…</attribute><attribute name="action">app.open</attribute></item>
  <item><attribute name="label">Save _As…</attribute><attribute name="action">app.save</attribute></item>
  <item><attribute name="label">Print</attribute><attribute name="action">app.none</attribute></item>
</submenu></menu>
<menu id="context">
  <item><attribute name="label">Rename</attribute><attribute name="action">app.rename</attribute></item>
</menu></interface>)",
                                                                  -1);
  return G_MENU_MODEL(gtk_builder_get_object(kBuilder, id));
}

#if GTK_MAJOR_VERSION == 3

void Append(GtkWidget* parent, GtkWidget* child) {
  gtk_container_add(GTK_CONTAINER(parent), child);
}
void SetChild(GtkWidget* parent, GtkWidget* child) { Append(parent, child); }
void Destroy(GtkWidget* dialog) { gtk_widget_destroy(dialog); }
GtkWidget* Scroller() { return gtk_scrolled_window_new(nullptr, nullptr); }
std::string TextOf(GtkWidget* entry) { return gtk_entry_get_text(GTK_ENTRY(entry)); }

GtkWidget* Radio(const char* label, GtkWidget* other) {
  return gtk_radio_button_new_with_label_from_widget(GTK_RADIO_BUTTON(other), label);
}

GtkWidget* Choice() {
  GtkWidget* combo = gtk_combo_box_text_new();
  for (const char* name : {"Red", "Green", "Blue"}) {
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), name);
  }
  gtk_combo_box_set_active(GTK_COMBO_BOX(combo), 0);
  On(combo, "changed",
     [=] { ShowStatus(gtk_combo_box_text_get_active_text(GTK_COMBO_BOX_TEXT(combo))); });
  return combo;
}

GtkWidget* Pad() {
  GtkWidget* pad = gtk_event_box_new();
  Append(pad, gtk_label_new("Pad"));
  const auto press = +[](GtkWidget* widget, GdkEvent* event) -> gboolean {
    if (event->type == GDK_2BUTTON_PRESS) ShowStatus("double click");
    if (event->button.button != GDK_BUTTON_SECONDARY) return TRUE;
    GtkWidget* menu = gtk_menu_new_from_model(Menus("context"));
    gtk_menu_attach_to_widget(GTK_MENU(menu), widget, nullptr);
    gtk_menu_popup_at_pointer(GTK_MENU(menu), event);
    return TRUE;
  };
  g_signal_connect(pad, "button-press-event", G_CALLBACK(press), nullptr);
  On(pad, "enter-notify-event", TellOfHover);
  return pad;
}

GtkWidget* View(gpointer store, std::initializer_list<const char*> titles) {
  GtkWidget* view = gtk_tree_view_new_with_model(GTK_TREE_MODEL(store));
  int column = 0;
  for (const char* title : titles) {
    gtk_tree_view_insert_column_with_attributes(
        GTK_TREE_VIEW(view), -1, title, gtk_cell_renderer_text_new(), "text", column++, nullptr);
  }
  return view;
}

GtkWidget* Table() {
  GtkListStore* store = gtk_list_store_new(2, G_TYPE_STRING, G_TYPE_INT);
  for (int row = 0; row < row_count; ++row) {
    gtk_list_store_insert_with_values(store, nullptr, -1, 0, ("Row " + std::to_string(row)).c_str(),
                                      1, row * 7, -1);
  }
  return View(store, {"Item", "Price"});
}

GtkWidget* Tree() {
  GtkTreeStore* store = gtk_tree_store_new(1, G_TYPE_STRING);
  GtkTreeIter fruit;
  gtk_tree_store_insert_with_values(store, &fruit, nullptr, -1, 0, "Fruit", -1);
  gtk_tree_store_insert_with_values(store, nullptr, &fruit, -1, 0, "Apple", -1);
  return View(store, {"Food"});
}

#else

void Append(GtkWidget* parent, GtkWidget* child) { gtk_box_append(GTK_BOX(parent), child); }
void SetChild(GtkWidget* parent, GtkWidget* child) {
  g_object_set(parent, "child", child, nullptr);
}
void Destroy(GtkWidget* dialog) { gtk_window_destroy(GTK_WINDOW(dialog)); }
GtkWidget* Scroller() { return gtk_scrolled_window_new(); }
std::string TextOf(GtkWidget* entry) { return gtk_editable_get_text(GTK_EDITABLE(entry)); }

GtkWidget* Radio(const char* label, GtkWidget* other) {
  GtkWidget* radio = gtk_check_button_new_with_label(label);
  gtk_check_button_set_group(GTK_CHECK_BUTTON(radio), GTK_CHECK_BUTTON(other));
  gtk_check_button_set_active(GTK_CHECK_BUTTON(radio), other == nullptr);
  return radio;
}

GtkWidget* Choice() {
  static const char* const kNames[] = {"Red", "Green", "Blue", nullptr};
  GtkWidget* combo = gtk_drop_down_new_from_strings(kNames);
  On(combo, "notify::selected",
     [=] { ShowStatus(kNames[gtk_drop_down_get_selected(GTK_DROP_DOWN(combo))]); });
  return combo;
}

GtkWidget* Pad() {
  GtkWidget* pad = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  Append(pad, gtk_label_new("Pad"));
  GtkWidget* menu = gtk_popover_menu_new_from_model(Menus("context"));
  gtk_widget_set_parent(menu, pad);
  GtkGesture* click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
  const auto press =
      +[](GtkGestureSingle* gesture, int count, double, double, GtkPopover* popover) {
        if (count == 2) ShowStatus("double click");
        if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY)
          gtk_popover_popup(popover);
      };
  g_signal_connect(click, "pressed", G_CALLBACK(press), menu);
  gtk_widget_add_controller(pad, GTK_EVENT_CONTROLLER(click));
  GtkEventController* motion = gtk_event_controller_motion_new();
  On(motion, "enter", TellOfHover);
  gtk_widget_add_controller(pad, motion);
  return pad;
}

// Only the rows near the view exist.
GtkWidget* Table() {
  GtkStringList* rows = gtk_string_list_new(nullptr);
  for (int row = 0; row < row_count; ++row) {
    gtk_string_list_append(rows, ("Row " + std::to_string(row)).c_str());
  }
  GtkWidget* view =
      gtk_column_view_new(GTK_SELECTION_MODEL(gtk_single_selection_new(G_LIST_MODEL(rows))));
  for (const char* title : {"Item", "Price"}) {
    GtkListItemFactory* factory = gtk_signal_list_item_factory_new();
    const auto bind = +[](GtkListItemFactory*, GtkListItem* item, const char* column) {
      const guint row = gtk_list_item_get_position(item);
      const std::string text =
          column[0] == 'I' ? "Row " + std::to_string(row) : std::to_string(row * 7);
      gtk_list_item_set_child(item, gtk_label_new(text.c_str()));
    };
    g_signal_connect(factory, "bind", G_CALLBACK(bind), const_cast<char*>(title));
    gtk_column_view_append_column(GTK_COLUMN_VIEW(view),
                                  gtk_column_view_column_new(title, factory));
  }
  return view;
}

GtkWidget* Tree() {
  GtkWidget* expander = gtk_expander_new("Fruit");
  GtkWidget* list = gtk_list_box_new();
  gtk_list_box_append(GTK_LIST_BOX(list), gtk_label_new("Apple"));
  SetChild(expander, list);
  return expander;
}

#endif

GtkWidget* Box(GtkOrientation orientation, std::initializer_list<GtkWidget*> children) {
  GtkWidget* box = gtk_box_new(orientation, 4);
  for (GtkWidget* child : children) Append(box, child);
  return box;
}
GtkWidget* Row(std::initializer_list<GtkWidget*> all) {
  return Box(GTK_ORIENTATION_HORIZONTAL, all);
}
GtkWidget* Column(std::initializer_list<GtkWidget*> all) {
  return Box(GTK_ORIENTATION_VERTICAL, all);
}

GtkWidget* Labelled(const char* text, GtkWidget* field) {
  GtkWidget* label = gtk_label_new_with_mnemonic(text);
  gtk_label_set_mnemonic_widget(GTK_LABEL(label), field);
  gtk_widget_set_hexpand(field, TRUE);
  return Row({label, field});
}

GtkWidget* Scrolled(GtkWidget* child) {
  GtkWidget* scroller = Scroller();
  gtk_widget_set_vexpand(scroller, TRUE);
  SetChild(scroller, child);
  return scroller;
}

GtkWidget* Hidden(GtkWidget* widget) {
#if GTK_MAJOR_VERSION == 3
  gtk_widget_set_no_show_all(widget, TRUE);
#endif
  gtk_widget_hide(widget);
  return widget;
}

GtkWidget* FormPage() {
  GtkWidget* name = gtk_entry_new();
#if GTK_MAJOR_VERSION == 3
  atk_object_set_accessible_id(gtk_widget_get_accessible(name), "name_field");
#endif
  GtkWidget* password = gtk_entry_new();
  gtk_entry_set_visibility(GTK_ENTRY(password), FALSE);
  GtkWidget* subscribe = gtk_check_button_new_with_mnemonic("S_ubscribe");
  GtkWidget* small = Radio("Small", nullptr);
  GtkWidget* volume = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 100, 1);
  gtk_scale_set_draw_value(GTK_SCALE(volume), FALSE);
  GtkWidget* submit = Button("_Submit", [=] { ShowStatus("submitted " + TextOf(name)); });
  gtk_widget_set_sensitive(submit, FALSE);
  On(name, "changed", [=] { gtk_widget_set_sensitive(submit, !TextOf(name).empty()); });
  return Column({Labelled("_Name:", name), Labelled("_Password:", password), subscribe,
                 Row({small, Radio("Large", small)}), Labelled("_Colour:", Choice()),
                 Labelled("_Age:", gtk_spin_button_new_with_range(0, 120, 1)),
                 Labelled("_Volume:", volume), Pad(),
                 Row({submit, Hidden(Button("Submit", [] {}))})});
}

// "Start" makes the four others ready, each in its own way, 600 ms later.
GtkWidget* TrickyPage() {
  const auto status_button = [](const char* name) {
    return Button(name, [=] { ShowStatus(name); });
  };
  GtkWidget* late = Hidden(status_button("Late"));
  GtkWidget* locked = status_button("Locked");
  gtk_widget_set_sensitive(locked, FALSE);
  GtkWidget* moving = status_button("Moving");
  GtkWidget* overlay = gtk_overlay_new();
  GtkWidget* cover = status_button("Cover");
  SetChild(overlay, status_button("Covered"));
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), cover);
  GtkWidget* start = Button("Start", [=] {
    Every(10, [=, step = 0]() mutable {
      gtk_widget_set_margin_start(moving, ++step * 5);
      if (step < 60) return true;
      gtk_widget_show(late);
      gtk_widget_set_sensitive(locked, TRUE);
      gtk_widget_hide(cover);
      return false;
    });
  });
  return Column({start, Row({moving}), locked, overlay, late,
                 Button("Freeze", [] { Every(100, [] { return pause() != 0; }); })});
}

GtkWidget* LongPage() {
  GtkWidget* column = Column({});
  for (int i = 0; i < 60; ++i) {
    const std::string name = "Step " + std::to_string(i);
    Append(column, Button(name.c_str(), [=] { ShowStatus(name); }));
  }
  return Scrolled(column);
}

void ChooseFile(bool save) {
  GtkWidget* dialog = gtk_file_chooser_dialog_new(
      "Choose", GTK_WINDOW(window),
      save ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, "_Cancel",
      GTK_RESPONSE_CANCEL, save ? "_Save" : "_Open", GTK_RESPONSE_ACCEPT, nullptr);
#if GTK_MAJOR_VERSION == 3
  gtk_file_chooser_set_do_overwrite_confirmation(GTK_FILE_CHOOSER(dialog), TRUE);
#endif
  const auto respond = +[](GtkWidget* chooser, int response) {
    GFile* file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
    ShowStatus(response == GTK_RESPONSE_ACCEPT ? std::string("chose ") + g_file_get_basename(file)
                                               : "cancelled");
    Destroy(chooser);
  };
  g_signal_connect(dialog, "response", G_CALLBACK(respond), nullptr);
  gtk_window_set_modal(GTK_WINDOW(dialog), TRUE);
  gtk_widget_show(dialog);
}

gboolean AskBeforeClosing() {
  GtkWidget* dialog =
      gtk_message_dialog_new(GTK_WINDOW(window), GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION,
                             GTK_BUTTONS_NONE, "Save the form?");
  gtk_dialog_add_buttons(GTK_DIALOG(dialog), "Close _without Saving", 1, "_Cancel", 2, nullptr);
  const auto respond =
      +[](GtkWidget* asked, int response) { Destroy(response == 1 ? window : asked); };
  g_signal_connect(dialog, "response", G_CALLBACK(respond), nullptr);
  gtk_widget_show(dialog);
  return TRUE;
}

void Activate(GtkApplication* app) {
  for (const std::string name : {"new", "one", "open", "save", "rename"}) {
    GSimpleAction* action = g_simple_action_new(name.c_str(), nullptr);
    On(action, "activate",
       [=] { name == "open" || name == "save" ? ChooseFile(name == "save") : ShowStatus(name); });
    g_action_map_add_action(G_ACTION_MAP(app), G_ACTION(action));
  }
  gtk_application_set_menubar(app, Menus("bar"));
  window = gtk_application_window_new(app);
  gtk_application_window_set_show_menubar(GTK_APPLICATION_WINDOW(window), TRUE);
  gtk_window_set_title(GTK_WINDOW(window), "Form");
  gtk_window_set_default_size(GTK_WINDOW(window), 480, 440);
  status = gtk_label_new("Last: nothing");
  GtkWidget* tabs = gtk_notebook_new();
  const auto add = [&](const char* title, GtkWidget* page) {
    gtk_notebook_append_page(GTK_NOTEBOOK(tabs), page, gtk_label_new(title));
  };
  add("Fields", FormPage());
  add("Rows", Column({Scrolled(Table()), Button("Beside", [] { ShowStatus("Beside"); })}));
  add("Tree", Scrolled(Tree()));
  add("Tricky", TrickyPage());
  add("Long", LongPage());
  SetChild(window, Column({tabs, status}));
#if GTK_MAJOR_VERSION == 3
  g_signal_connect(window, "delete-event", G_CALLBACK(AskBeforeClosing), nullptr);
  gtk_widget_show_all(window);
#else
  g_signal_connect(window, "close-request", G_CALLBACK(AskBeforeClosing), nullptr);
  gtk_widget_show(window);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) row_count = std::stoi(argv[1]);
  GtkApplication* app = gtk_application_new("org.example.Form", G_APPLICATION_NON_UNIQUE);
  On(app, "activate", [=] { Activate(app); });
  return g_application_run(G_APPLICATION(app), 1, argv);
}
