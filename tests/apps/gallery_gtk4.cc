// The containers of GTK 4 whose accessible objects differ between its versions. Whatever is done to
// them is told by the label at the bottom.

#include <gtk/gtk.h>

#include <string>

namespace {

GtkWidget* status = nullptr;

void ShowStatus(const std::string& text) {
  gtk_label_set_text(GTK_LABEL(status), ("Last: " + text).c_str());
}

GtkWidget* Teller(const char* label) {
  GtkWidget* button = gtk_button_new_with_label(label);
  const auto tell = +[](GtkButton* self) { ShowStatus(gtk_button_get_label(self)); };
  g_signal_connect(button, "clicked", G_CALLBACK(tell), nullptr);
  return button;
}

GtkWidget* Column(std::initializer_list<GtkWidget*> children) {
  GtkWidget* box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  for (GtkWidget* child : children) gtk_box_append(GTK_BOX(box), child);
  return box;
}

GtkWidget* Scrolled(GtkWidget* child) {
  GtkWidget* scroller = gtk_scrolled_window_new();
  gtk_widget_set_vexpand(scroller, TRUE);
  gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), child);
  return scroller;
}

const char* TextOf(gpointer item) { return gtk_string_object_get_string(GTK_STRING_OBJECT(item)); }

// A list view or a grid view.
GtkWidget* View(decltype(gtk_list_view_new) make, const std::string& prefix, int count = 1000) {
  GtkStringList* items = gtk_string_list_new(nullptr);
  for (int i = 0; i < count; ++i)
    gtk_string_list_append(items, (prefix + std::to_string(i)).c_str());
  GtkSingleSelection* selection = gtk_single_selection_new(G_LIST_MODEL(items));
  const auto tell = +[](GtkSingleSelection* self) {
    ShowStatus(TextOf(gtk_single_selection_get_selected_item(self)));
  };
  g_signal_connect(selection, "notify::selected", G_CALLBACK(tell), nullptr);
  GtkListItemFactory* factory = gtk_signal_list_item_factory_new();
  const auto bind = +[](GtkListItemFactory*, GtkListItem* item) {
    gtk_list_item_set_child(item, gtk_label_new(TextOf(gtk_list_item_get_item(item))));
  };
  g_signal_connect(factory, "bind", G_CALLBACK(bind), nullptr);
  return Scrolled(make(GTK_SELECTION_MODEL(selection), factory));
}

GtkWidget* ListBox() {
  GtkWidget* list = gtk_list_box_new();
  for (int i = 0; i < 300; ++i)
    gtk_list_box_append(GTK_LIST_BOX(list), Teller(("Line " + std::to_string(i)).c_str()));
  return Scrolled(list);
}

GtkWidget* Popover() {
  GtkWidget* popover = gtk_popover_new();
  gtk_popover_set_child(GTK_POPOVER(popover), Column({Teller("Upper"), Teller("Lower")}));
  GtkWidget* button = gtk_menu_button_new();
  gtk_menu_button_set_label(GTK_MENU_BUTTON(button), "More");
  gtk_menu_button_set_popover(GTK_MENU_BUTTON(button), popover);
  return button;
}

GtkWidget* Revealer() {
  GtkWidget* toggle = gtk_check_button_new_with_label("Reveal");
  GtkWidget* revealer = gtk_revealer_new();
  gtk_revealer_set_child(GTK_REVEALER(revealer), Teller("Revealed"));
  g_object_bind_property(toggle, "active", revealer, "reveal-child", G_BINDING_DEFAULT);
  return Column({toggle, revealer});
}

// A small button deep in padded boxes, on a page with a margin. It tells where its centre is.
GtkWidget* Padded() {
  GtkCssProvider* style = gtk_css_provider_new();
  gtk_css_provider_load_from_data(style, ".padded { padding: 8px; }", -1);
  gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  GtkWidget* inner = gtk_button_new_with_label("X");
  const auto tell = +[](GtkWidget* self) {
    graphene_rect_t box = {};
    if (gtk_widget_compute_bounds(self, GTK_WIDGET(gtk_widget_get_root(self)), &box) == 0) return;
    ShowStatus("at " + std::to_string(static_cast<int>(box.origin.x + box.size.width / 2)) + "," +
               std::to_string(static_cast<int>(box.origin.y + box.size.height / 2)));
  };
  g_signal_connect(inner, "clicked", G_CALLBACK(tell), nullptr);
  for (int level = 0; level < 4; ++level) {
    inner = Column({inner});
    gtk_widget_add_css_class(inner, "padded");
    gtk_widget_set_halign(inner, GTK_ALIGN_START);
  }
  GtkWidget* page = Column({inner});
  g_object_set(page, "margin-start", 50, "margin-top", 50, nullptr);
  return page;
}

void Activate(GtkApplication* app) {
  status = gtk_label_new("Last: nothing");
  GtkWidget* stack = gtk_stack_new();
  const auto add = [&](const char* title, GtkWidget* page) {
    gtk_stack_add_titled(GTK_STACK(stack), page, title, title);
  };
  add("Home", Column({Teller("Apply"), Popover(), Revealer()}));
  add("Other", Column({Teller("Apply"), Teller("Elsewhere")}));
  add("List", View(gtk_list_view_new, "Row "));
  add("Grid", View(gtk_grid_view_new, "Tile "));
  add("Huge", View(gtk_list_view_new, "Item ", 100'000));
  add("Box", ListBox());
  add("Deep", Padded());
  GtkWidget* switcher = gtk_stack_switcher_new();
  gtk_stack_switcher_set_stack(GTK_STACK_SWITCHER(switcher), GTK_STACK(stack));
  GtkWidget* window = gtk_application_window_new(app);
  gtk_window_set_title(GTK_WINDOW(window), "Gallery");
  gtk_window_set_default_size(GTK_WINDOW(window), 480, 440);
  gtk_window_set_child(GTK_WINDOW(window), Column({switcher, stack, status}));
  gtk_window_present(GTK_WINDOW(window));
}

}  // namespace

int main(int argc, char** argv) {
  GtkApplication* app = gtk_application_new("org.example.Gallery", G_APPLICATION_NON_UNIQUE);
  g_signal_connect(app, "activate", G_CALLBACK(Activate), nullptr);
  return g_application_run(G_APPLICATION(app), argc, argv);
}
