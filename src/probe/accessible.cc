#include "src/probe/accessible.h"

#include <map>

namespace panecheck::probe {
namespace {

// This gives the same roles as Qt's bridge to AT-SPI followed by src/backends/atspi/node.cc.
Role RoleFor(QAccessible::Role role) {
  using A = QAccessible;
  static const auto* const kRoles = [] {
    const std::vector<std::pair<Role, std::vector<A::Role>>> table = {
        {Role::kButton, {A::Button, A::ButtonMenu, A::ButtonDropDown, A::ButtonDropGrid}},
        {Role::kCheckBox, {A::CheckBox}},
        {Role::kComboBox, {A::ComboBox}},
        {Role::kDataGrid, {A::Table}},
        {Role::kDataItem, {A::Cell}},
        {Role::kDocument, {A::Document, A::WebDocument}},
        {Role::kEdit, {A::EditableText, A::HotkeyField, A::Terminal}},
        {Role::kGroup, {A::AlertMessage, A::Form, A::Notification, A::Row}},
        {Role::kHeaderItem, {A::ColumnHeader, A::RowHeader}},
        {Role::kHyperlink, {A::Link}},
        {Role::kImage, {A::Animation, A::Graphic}},
        {Role::kList, {A::List}},
        {Role::kListItem, {A::ListItem}},
        {Role::kMenu, {A::PopupMenu}},
        {Role::kMenuBar, {A::MenuBar}},
        {Role::kMenuItem, {A::MenuItem}},
        {Role::kProgressBar, {A::ProgressBar}},
        {Role::kRadioButton, {A::RadioButton}},
        {Role::kScrollBar, {A::ScrollBar}},
        {Role::kSeparator, {A::Separator}},
        {Role::kSlider, {A::Dial, A::Slider}},
        {Role::kSpinner, {A::SpinBox}},
        {Role::kStatusBar, {A::StatusBar}},
        {Role::kTab, {A::PageTabList}},
        {Role::kTabItem, {A::PageTab}},
        {Role::kText, {A::Heading, A::StaticText}},
        {Role::kTitleBar, {A::TitleBar}},
        {Role::kToolBar, {A::ToolBar}},
        {Role::kToolTip, {A::ToolTip}},
        {Role::kTree, {A::Tree}},
        {Role::kTreeItem, {A::TreeItem}},
        {Role::kWindow, {A::Dialog, A::Window}},
    };
    auto* roles = new std::map<A::Role, Role>;
    for (const auto& [ours, theirs] : table) {
      for (const A::Role one : theirs) roles->emplace(one, ours);
    }
    return roles;
  }();
  const auto found = kRoles->find(role);
  return found == kRoles->end() ? Role::kPane : found->second;
}

bool HasNumber(Role role) {
  return role == Role::kSlider || role == Role::kSpinner || role == Role::kProgressBar ||
         role == Role::kScrollBar;
}

void AddLabel(QAccessibleInterface& accessible, Description& it) {
  const bool is_field = it.role == Role::kEdit || it.role == Role::kComboBox ||
                        (HasNumber(it.role) && it.role != Role::kScrollBar);
  for (const auto& relation : accessible.relations(QAccessible::Label)) {
    if (it.label.isEmpty() && relation.first != nullptr &&
        relation.second.testFlag(QAccessible::Label))
      it.label = relation.first->text(QAccessible::Name);
  }
  // Qt names a combo box after its selected item.
  if (is_field && !it.label.isEmpty() && (it.name.isEmpty() || it.role == Role::kComboBox))
    it.name = it.label;
}

void AddContent(QAccessibleInterface& accessible, Description& it) {
  if (QAccessibleTextInterface* text = accessible.textInterface()) {
    const int count = text->characterCount();
    SetText(it, it.record.Has("password") ? QString(count, ' ') : text->text(0, count));
  }
  QAccessibleValueInterface* value = accessible.valueInterface();
  if (value == nullptr || !HasNumber(it.role)) return;
  it.record.Set("value", value->currentValue().toDouble());
  it.record.Set("minimum", value->minimumValue().toDouble());
  it.record.Set("maximum", value->maximumValue().toDouble());
}

}  // namespace

QAccessibleInterface* AccessibleOf(QObject* object) {
  QAccessibleInterface* accessible = QAccessible::queryAccessibleInterface(object);
  return accessible != nullptr && accessible->isValid() ? accessible : nullptr;
}

Description DescribeAccessible(QAccessibleInterface& accessible, bool content) {
  const QAccessible::State state = accessible.state();
  Description it;
  it.role = RoleFor(accessible.role());
  // Qt names a tab bar after its current tab.
  if (it.role != Role::kTab) it.name = accessible.text(QAccessible::Name);
  it.description = accessible.text(QAccessible::Description);
  it.shown = !state.invisible;
  it.enabled = !state.disabled;
  AddLabel(accessible, it);
  if (it.role == Role::kWindow && it.name.isEmpty()) it.role = Role::kPane;
  Record& record = it.record;
  const bool is_tab = it.role == Role::kTabItem;
  record.Flag("focused", state.focused && !is_tab).Flag("checked", state.checked && !is_tab);
  record.Flag("selected", state.selected || (is_tab && (state.focused || state.checked)));
  record.Flag("mixed", state.checkStateMixed).Flag("expanded", state.expanded);
  record.Flag("password", state.passwordEdit).Flag("read_only", state.readOnly);
  record.Flag("push_button", it.role == Role::kButton && !state.checkable);
  record.Flag("row", accessible.role() == QAccessible::Row).Flag("popup", it.role == Role::kMenu);
  if (content) AddContent(accessible, it);
  return it;
}

void SetText(Description& description, const QString& text) {
  auto& fields = description.record.fields;
  const auto is_text = [](const auto& field) {
    return field.first == "text" || field.first == "length";
  };
  fields.erase(std::remove_if(fields.begin(), fields.end(), is_text), fields.end());
  if (description.record.Has("password")) {
    description.record.Set("length", text.size());
  } else {
    description.record.Set("text", text.toStdString());
  }
}

Action AccessibleAction(QAccessibleInterface& accessible, const Record& request) {
  const std::string action = request.Text("action");
  QAccessibleActionInterface* actions = accessible.actionInterface();
  const QStringList names = actions == nullptr ? QStringList() : actions->actionNames();
  const QString focus = QAccessibleActionInterface::setFocusAction();
  if (action == "focus" && names.contains(focus)) return [=] { actions->doAction(focus); };
  if (action == "invoke" && !names.isEmpty()) return [=] { actions->doAction(names.first()); };
  if (QAccessibleValueInterface* value = accessible.valueInterface();
      value != nullptr && action == "set_value")
    return [value, number = NumberIn(request, "value")] { value->setCurrentValue(number); };
  QAccessibleEditableTextInterface* editable = accessible.editableTextInterface();
  QAccessibleTextInterface* text = accessible.textInterface();
  if (action != "set_text" || editable == nullptr || text == nullptr) return nullptr;
  return [=] {
    editable->replaceText(0, text->characterCount(), QString::fromStdString(request.Text("text")));
  };
}

double NumberIn(const Record& request, const char* name) {
  return QByteArray::fromStdString(request.Text(name)).toDouble();
}

}  // namespace panecheck::probe
