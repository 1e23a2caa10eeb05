// The cells and headers of lists, tables and trees. They are read from the model, because Qt's
// accessibility keeps an object for each cell that it was asked for.

#include <QHeaderView>
#include <QListView>
#include <QTableView>
#include <QTreeView>

#include "src/probe/widgets.h"

namespace panecheck::probe {
namespace {

QString NameFrom(const std::function<QVariant(int role)>& data) {
  const QString name = data(Qt::AccessibleTextRole).toString();
  return name.isEmpty() ? data(Qt::DisplayRole).toString() : name;
}

QString NameOfCell(const QModelIndex& index) {
  return NameFrom([&](int role) { return index.data(role); });
}

QHeaderView* HeaderOf(QAbstractItemView& view, Qt::Orientation orientation) {
  const bool across = orientation == Qt::Horizontal;
  if (auto* table = qobject_cast<QTableView*>(&view))
    return across ? table->horizontalHeader() : table->verticalHeader();
  auto* tree = qobject_cast<QTreeView*>(&view);
  return tree != nullptr && across ? tree->header() : nullptr;
}

// Its position is the row and the column of each index from the top of the model, as in "3,0/1,2".
class CellNode : public Node {
 public:
  CellNode(QAbstractItemView& view, const QModelIndex& index, std::optional<QPoint> place = {})
      : view_(view), index_(index), name_(NameOfCell(index)), place_(place) {}

  QString Key() const override {
    QStringList path;
    for (QModelIndex at = index_; at.isValid(); at = at.parent())
      path.prepend(QString::number(at.row()) + ',' + QString::number(at.column()));
    return PartKey(&view_, path.join('/'), name_);
  }

  Description Describe(bool /*content*/) const override {
    auto* tree = qobject_cast<QTreeView*>(&view_);
    Description it;
    it.role = tree != nullptr                               ? Role::kTreeItem
              : qobject_cast<QListView*>(&view_) != nullptr ? Role::kListItem
                                                            : Role::kDataItem;
    it.name = name_;
    it.description = index_.data(Qt::AccessibleDescriptionRole).toString();
    it.bounds = OnScreen(*view_.viewport(), view_.visualRect(index_));
    it.shown = view_.isVisible() && !it.bounds.isEmpty();
    it.enabled = view_.isEnabled() && index_.flags().testFlag(Qt::ItemIsEnabled);
    const int check = index_.data(Qt::CheckStateRole).toInt();
    const QItemSelectionModel* selection = view_.selectionModel();
    it.record.Flag("checked", check == Qt::Checked).Flag("mixed", check == Qt::PartiallyChecked);
    it.record.Flag("selected", selection != nullptr && selection->isSelected(index_));
    it.record.Flag("focused", view_.hasFocus() && view_.currentIndex() == index_);
    it.record.Flag("expanded", tree != nullptr && tree->isExpanded(index_)).Flag("check_at_start");
    if (place_) it.record.Set("cell_column", place_->x()).Set("cell_row", place_->y());
    return it;
  }

  NodePointer CoverAt(QPointF point) const override { return WidgetOver(*view_.viewport(), point); }

  Action ActionFor(const Record& request) const override {
    if (request.Text("action") != "scroll_to") return nullptr;
    return [&view = view_, index = index_] {
      view.scrollTo(index);
      ScrollAreasTo(*view.viewport(), view.visualRect(index));
    };
  }

  QVariantMap MoreProperties() const override {
    QVariantMap values;
    const QHash<int, QByteArray> roles = index_.model()->roleNames();
    for (auto role = roles.begin(); role != roles.end(); ++role)
      values[role.value()] = index_.data(role.key());
    values["row"] = index_.row();
    values["column"] = index_.column();
    return values;
  }

 private:
  QAbstractItemView& view_;
  QModelIndex index_;
  QString name_;
  std::optional<QPoint> place_;  // Among the shown columns and rows.
};

// Its position is "h" or "v" and the number of its section.
class HeaderNode : public Node {
 public:
  HeaderNode(QAbstractItemView& view, QHeaderView& header, int section)
      : view_(view), header_(header), section_(section) {}

  QString Key() const override {
    return PartKey(&view_, (across() ? "h" : "v") + QString::number(section_), Name());
  }

  Description Describe(bool /*content*/) const override {
    Description it;
    it.role = Role::kHeaderItem;
    it.name = Name();
    it.description = Data(Qt::AccessibleDescriptionRole).toString();
    const int start = header_.sectionViewportPosition(section_);
    const int size = header_.sectionSize(section_);
    it.bounds = OnScreen(*header_.viewport(), across() ? QRect(start, 0, size, header_.height())
                                                       : QRect(0, start, header_.width(), size));
    it.shown = header_.isVisible() && !it.bounds.isEmpty();
    it.enabled = view_.isEnabled();
    return it;
  }

  NodePointer CoverAt(QPointF point) const override { return WidgetOver(header_, point); }

  Action ActionFor(const Record& request) const override {
    if (request.Text("action") != "scroll_to") return nullptr;
    const QModelIndex corner = view_.indexAt({0, 0});
    const QModelIndex index =
        across() ? corner.siblingAtColumn(section_) : corner.siblingAtRow(section_);
    return CellNode(view_, index).ActionFor(request);
  }

 private:
  bool across() const { return header_.orientation() == Qt::Horizontal; }
  QVariant Data(int role) const {
    return view_.model()->headerData(section_, header_.orientation(), role);
  }
  QString Name() const {
    return NameFrom([this](int role) { return Data(role); });
  }

  QAbstractItemView& view_;
  QHeaderView& header_;
  int section_;
};

// Steps through the rows that are not hidden or collapsed.
class Rows {
 public:
  Rows(QAbstractItemView& view, int first_column)
      : view_(view),
        tree_(qobject_cast<QTreeView*>(&view)),
        column_(first_column),
        count_(view.model()->rowCount(view.rootIndex())) {
    MoveTo(0);
  }

  bool valid() const { return index_.isValid(); }
  int number() const { return number_; }
  const QModelIndex& index() const { return index_; }

  void Next() {
    ++number_;
    if (tree_ == nullptr) return MoveTo(index_.row() + 1);
    index_ = tree_->indexBelow(index_);
  }

  void SkipTo(int number) {
    const QHeaderView* header = HeaderOf(view_, Qt::Vertical);
    if (header != nullptr && !header->sectionsHidden()) return MoveTo(number_ = number);
    while (valid() && number_ < number) Next();
  }

 private:
  bool IsHidden(int row) const {
    if (tree_ != nullptr) return tree_->isRowHidden(row, view_.rootIndex());
    auto* table = qobject_cast<QTableView*>(&view_);
    return table != nullptr ? table->isRowHidden(row)
                            : static_cast<QListView&>(view_).isRowHidden(row);
  }

  void MoveTo(int row) {
    while (row < count_ && IsHidden(row)) ++row;
    index_ = row < count_
                 ? view_.model()->index(row, tree_ != nullptr ? 0 : column_, view_.rootIndex())
                 : QModelIndex();
  }

  QAbstractItemView& view_;
  QTreeView* tree_;
  int column_;
  int count_;
  int number_ = 0;
  QModelIndex index_;
};

std::vector<int> ShownColumns(QAbstractItemView& view) {
  const QHeaderView* header = HeaderOf(view, Qt::Horizontal);
  if (header == nullptr) return {static_cast<QListView&>(view).modelColumn()};
  std::vector<int> columns;
  for (int column = 0; column < header->count(); ++column) {
    if (header->sectionSize(column) > 0) columns.push_back(column);
  }
  return columns;
}

bool HasWantedWords(const QString& name, const TreeOptions& options) {
  const auto is_in_name = [&](const QString& word) {
    return name.contains(word, Qt::CaseInsensitive);
  };
  return options.words.empty() ||
         std::any_of(options.words.begin(), options.words.end(), [&](const QStringList& words) {
           return std::all_of(words.begin(), words.end(), is_in_name);
         });
}

}  // namespace

bool HasCells(const QAbstractItemView& view) {
  return view.inherits("QTableView") || view.inherits("QTreeView") || view.inherits("QListView");
}

Children CellsOf(QAbstractItemView& view, TreeOptions& options, Description& own) {
  constexpr int kMostUnsampled = 200;
  constexpr int kSampleRows = 3;
  Children children;
  const std::vector<int> columns =
      view.model() == nullptr ? std::vector<int>() : ShownColumns(view);
  if (columns.empty()) return children;
  const auto width = static_cast<int>(columns.size());
  Rows beyond(view, columns[0]);
  beyond.SkipTo(kMostUnsampled / width);
  const bool is_large = beyond.valid();
  const bool is_whole =
      options.whole && (options.whole_keys.isEmpty() || options.whole_keys.contains(KeyOf(&view)));
  const bool sampled = is_large && !is_whole;
  own.record.Set("columns", width)
      .Flag("uniform", is_large)
      .Flag("sampled", sampled)
      .Flag("by_position", is_large);
  if (QHeaderView* header = HeaderOf(view, Qt::Horizontal)) {
    for (const int column : columns)
      children.push_back({std::make_unique<HeaderNode>(view, *header, column)});
  }
  QHeaderView* side = HeaderOf(view, Qt::Vertical);
  for (Rows rows(view, columns[0]); rows.valid() && !(sampled && rows.number() == kSampleRows);
       rows.Next()) {
    if (options.limit.hasExpired() && is_large) {
      const int count = std::max(view.model()->rowCount(view.rootIndex()), rows.number());
      options.unfinished = Record{"unfinished"}
                               .Set("read", rows.number() * qint64{width})
                               .Set("count", count * qint64{width});
      return {};
    }
    const auto is_wanted = [&](const QString& name) {
      return !is_large || rows.number() < kSampleRows || HasWantedWords(name, options);
    };
    if (side != nullptr && !side->isHidden()) {
      auto header = std::make_unique<HeaderNode>(view, *side, rows.index().row());
      if (is_wanted(view.model()->headerData(rows.index().row(), Qt::Vertical).toString()))
        children.push_back({std::move(header)});
    }
    for (int i = 0; i < width; ++i) {
      const QModelIndex index = rows.index().siblingAtColumn(columns[static_cast<size_t>(i)]);
      if (is_wanted(NameOfCell(index)))
        children.push_back({std::make_unique<CellNode>(view, index, QPoint(i, rows.number()))});
    }
  }
  for (const QPoint place : options.cells) {
    Rows rows(view, columns[0]);
    rows.SkipTo(place.y());
    if (!is_large || !rows.valid() || place.x() >= width) continue;
    const QModelIndex index = rows.index().siblingAtColumn(columns[static_cast<size_t>(place.x())]);
    children.push_back({std::make_unique<CellNode>(view, index, place)});
  }
  return children;
}

NodePointer CellOf(QAbstractItemView& view, const QString& position) {
  const QAbstractItemModel* model = view.model();
  if (model == nullptr) return nullptr;
  if (position.startsWith('h') || position.startsWith('v')) {
    QHeaderView* header = HeaderOf(view, position.startsWith('h') ? Qt::Horizontal : Qt::Vertical);
    const int section = position.mid(1).toInt();
    if (header == nullptr || section >= header->count()) return nullptr;
    return std::make_unique<HeaderNode>(view, *header, section);
  }
  QModelIndex index;
  for (const QString& step : position.split('/')) {
    const int row = step.section(',', 0, 0).toInt();
    const int column = step.section(',', 1).toInt();
    if (!model->hasIndex(row, column, index)) return nullptr;
    index = model->index(row, column, index);
  }
  return std::make_unique<CellNode>(view, index);
}

}  // namespace panecheck::probe
