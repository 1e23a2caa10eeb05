// Things that real Qt programs do. The first argument picks one:
//
//   table ROWS    A large table, and a tree with check boxes.
//   scene         A graphics scene.
//   tray          No window, and an icon in the tray.
//   splash        A frameless splash screen first.
//   progress      A progress box first.
//   tip           A modal tip of the day, shortly after the window.
//   plain         Only the window.

#include <unistd.h>

#include <QAbstractTableModel>
#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QDateTime>
#include <QGraphicsRectItem>
#include <QGraphicsView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QSystemTrayIcon>
#include <QTableView>
#include <QTimer>
#include <QTreeWidget>

namespace {

class Numbers : public QAbstractTableModel {
 public:
  explicit Numbers(int rows) : rows_(rows) {}

  int rowCount(const QModelIndex& /*parent*/) const override { return rows_; }
  int columnCount(const QModelIndex& /*parent*/) const override { return 6; }
  QVariant data(const QModelIndex& index, int role) const override {
    if (role != Qt::DisplayRole) return {};
    return QString("%1/%2").arg(index.row()).arg(index.column() - 1);
  }

 private:
  int rows_;
};

void AddViews(QVBoxLayout& layout, QLabel& status, int rows) {
  auto* table = new QTableView;
  table->setModel(new Numbers(rows));
  table->hideColumn(0);
  table->setMinimumSize(600, 300);
  QObject::connect(table, &QTableView::clicked,
                   [&](const QModelIndex& cell) { status.setText(cell.data().toString()); });
  layout.addWidget(table);
  auto* lock = new QCheckBox("Locked");
  QObject::connect(lock, &QCheckBox::toggled, table, &QWidget::setDisabled);
  layout.addWidget(lock);
  auto* tree = new QTreeWidget;
  auto* fruit = new QTreeWidgetItem(tree, {"Fruit"});
  (new QTreeWidgetItem(fruit, {"Pear"}))->setCheckState(0, Qt::Unchecked);
  tree->expandAll();
  QObject::connect(tree, &QTreeWidget::itemChanged, [&](QTreeWidgetItem* item) {
    status.setText(item->text(0) + (item->checkState(0) == Qt::Checked ? " on" : " off"));
  });
  layout.addWidget(tree);
}

// The labels are no buddies of the fields, and the buttons have the same name.
void AddFields(QVBoxLayout& layout, QLabel& status) {
  for (const QString name : {"Source", "Target"}) {
    auto* row = new QHBoxLayout;
    auto* field = new QLineEdit;
    auto* browse = new QPushButton("Browse");
    field->setReadOnly(name == "Target");
    QObject::connect(browse, &QPushButton::clicked,
                     [&, name] { status.setText("browse " + name); });
    row->addWidget(new QLabel(name + ":"));
    row->addWidget(field);
    row->addWidget(browse);
    layout.addLayout(row);
  }
}

void ShowInTray(QWidget& window) {
  QPixmap picture(22, 22);
  picture.fill(Qt::darkGreen);
  auto* icon = new QSystemTrayIcon(QIcon(picture));
  auto* menu = new QMenu;
  QObject::connect(menu->addMenu("&Sync")->addAction("Now"), &QAction::triggered, [icon] {
    icon->setToolTip("Up to date");
    icon->showMessage("Synced", "3 files");
  });
  menu->addAction("Pause")->setEnabled(false);
  QObject::connect(menu->addAction("Quit"), &QAction::triggered, &QApplication::quit);
  QObject::connect(icon, &QSystemTrayIcon::activated, &window, &QWidget::show);
  icon->setContextMenu(menu);
  icon->setToolTip("Waiting");
  icon->show();
}

void ShowAfter(QWidget* first, QWidget& window) {
  first->show();
  QTimer::singleShot(900, &window, [first, &window] {
    window.show();
    first->hide();
  });
}

void AddScene(QBoxLayout& layout) {
  auto* scene = new QGraphicsScene(&layout);
  scene->addWidget(new QCheckBox("Embedded"));
  QGraphicsRectItem* far = scene->addRect(0, 0, 40, 20, Qt::NoPen, Qt::cyan);
  far->setPos(2000, 1000);
  far->setData(0, "far");
  far->setFlag(QGraphicsItem::ItemIsSelectable);
  new QGraphicsSimpleTextItem("Node", far);
  layout.addWidget(new QGraphicsView(scene));
}

}  // namespace

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  const QString mode = argc > 1 ? argv[1] : "plain";
  QWidget window;
  window.setWindowTitle("Gallery");
  QVBoxLayout layout(&window);
  QLabel status(QDateTime::currentDateTime().toString(Qt::ISODate));
  status.setAccessibleDescription("status");
  layout.addWidget(&status);
  AddFields(layout, status);
  auto* restart = new QPushButton("Restart");
  QObject::connect(restart, &QPushButton::clicked, [&] { execv(argv[0], argv); });
  layout.addWidget(restart);
  if (mode == "table") AddViews(layout, status, QString(argv[2]).toInt());
  if (mode == "scene") AddScene(layout);
  if (mode == "tip") {
    QTimer::singleShot(300, &window,
                       [&] { QMessageBox::information(&window, "Tip of the Day", "Save often."); });
  }
  if (mode == "tray") {
    ShowInTray(window);
  } else if (mode == "splash") {
    ShowAfter(new QLabel("Gallery is starting", nullptr, Qt::FramelessWindowHint), window);
  } else if (mode == "progress") {
    ShowAfter(new QProgressDialog("Searching for plugins", "Cancel", 0, 10), window);
  } else {
    window.show();
  }
  return QApplication::exec();
}
