// The form of form_gtk.cc, for Qt 5 and Qt 6.
//
//   form_qt [ROWS]

#include <unistd.h>

#include <QApplication>
#include <QCheckBox>
#include <QCloseEvent>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>
#include <QShortcut>
#include <QSpinBox>
#include <QTableWidget>
#include <QTimer>
#include <QTreeWidget>

namespace {

QLabel* status = nullptr;

void ShowStatus(const QString& text) { status->setText("Last: " + text); }

template <typename Handler>
QPushButton* Button(const QString& label, Handler handler) {
  auto* button = new QPushButton(label);
  QObject::connect(button, &QPushButton::clicked, handler);
  return button;
}

QPushButton* Teller(const QString& name) {
  return Button(name, [=] { ShowStatus(name); });
}

QWidget* Column(std::initializer_list<QWidget*> children) {
  auto* box = new QWidget;
  auto* layout = new QVBoxLayout(box);
  for (QWidget* child : children) layout->addWidget(child);
  return box;
}

class Pad : public QLabel {
 public:
  Pad() : QLabel("Pad") {}

  bool event(QEvent* event) override {
    if (event->type() == QEvent::Enter && status->text().endsWith("nothing")) ShowStatus("hover");
    if (event->type() == QEvent::MouseButtonDblClick) ShowStatus("double click");
    if (event->type() != QEvent::ContextMenu) return QLabel::event(event);
    QMenu menu;
    menu.addAction("Rename", [] { ShowStatus("rename"); });
    menu.exec(QCursor::pos());
    return true;
  }
};

QWidget* FormPage() {
  auto* page = new QWidget;
  auto* form = new QFormLayout(page);
  auto* name = new QLineEdit;
  name->setObjectName("name_field");
  form->addRow("&Name:", name);
  auto* password = new QLineEdit;
  password->setEchoMode(QLineEdit::Password);
  form->addRow("&Password:", password);
  form->addRow(new QCheckBox("S&ubscribe"));
  auto* small = new QRadioButton("Small");
  small->setChecked(true);
  form->addRow(small);
  form->addRow(new QRadioButton("Large"));
  auto* colour = new QComboBox;
  colour->setEditable(qEnvironmentVariableIsSet("FORM_EDITABLE_COMBO"));
  colour->addItems({"Red", "Green", "Blue"});
  QObject::connect(colour, &QComboBox::currentTextChanged, ShowStatus);
  form->addRow("&Colour:", colour);
  form->addRow("&Age:", new QSpinBox);
  auto* volume = new QSlider(Qt::Horizontal);
  volume->setMaximum(100);
  form->addRow("&Volume:", volume);
  form->addRow(new Pad);
  QPushButton* submit = Button("&Submit", [=] { ShowStatus("submitted " + name->text()); });
  submit->setEnabled(false);
  QObject::connect(name, &QLineEdit::textChanged,
                   [=] { submit->setEnabled(!name->text().isEmpty()); });
  form->addRow(submit);
  QObject::connect(new QShortcut(QKeySequence::Save, page), &QShortcut::activated,
                   [=] { ShowStatus("saved " + name->text()); });
  (new QPushButton("Submit", page))->hide();
  return page;
}

QWidget* Table(int rows) {
  auto* table = new QTableWidget(rows, 2);
  table->setObjectName("table");
  table->setHorizontalHeaderLabels({"Item", "Price"});
  table->verticalHeader()->hide();
  for (int row = 0; row < rows; ++row) {
    table->setItem(row, 0, new QTableWidgetItem("Row " + QString::number(row)));
    table->setItem(row, 1, new QTableWidgetItem(QString::number(row * 7)));
  }
  return table;
}

QWidget* Tree() {
  auto* tree = new QTreeWidget;
  tree->setHeaderLabel("Food");
  new QTreeWidgetItem(new QTreeWidgetItem(tree, {"Fruit"}), {"Apple"});
  return tree;
}

QWidget* TrickyPage() {
  auto* track = new QWidget;
  QWidget* moving = Teller("Moving");
  moving->setParent(track);
  QWidget* locked = Teller("Locked");
  locked->setEnabled(false);
  auto* stack = new QWidget;
  Teller("Covered")->setParent(stack);
  QWidget* cover = Teller("Cover");
  cover->setParent(stack);
  QWidget* late = Teller("Late");
  auto* timer = new QTimer(track);
  QObject::connect(timer, &QTimer::timeout, [=] {
    moving->move(moving->x() + 5, 0);
    if (moving->x() < 300) return;
    timer->stop();
    late->show();
    locked->setEnabled(true);
    cover->hide();
  });
  QWidget* page = Column({Button("Start", [=] { timer->start(10); }), track, locked, stack, late,
                          Button("Freeze", [] { QTimer::singleShot(100, pause); })});
  late->hide();
  return page;
}

QWidget* LongPage() {
  QWidget* column = Column({});
  for (int i = 0; i < 60; ++i) column->layout()->addWidget(Teller("Step " + QString::number(i)));
  auto* scroller = new QScrollArea;
  scroller->setWidget(column);
  return scroller;
}

class Form : public QMainWindow {
 public:
  explicit Form(int rows) {
    const auto chose = [](const QString& path) {
      ShowStatus(path.isEmpty() ? "cancelled" : "chose " + QFileInfo(path).fileName());
    };
    QMenu* file = menuBar()->addMenu("&File");
    file->addAction("&New\tCtrl+N", [] { ShowStatus("new"); });
    file->addMenu("&Recent")->addAction("One", [] { ShowStatus("one"); });
    file->addAction("&Open...", [chose, this] { chose(QFileDialog::getOpenFileName(this)); });
    file->addAction("Save &As...", [chose, this] { chose(QFileDialog::getSaveFileName(this)); });
    file->addAction("Print")->setEnabled(false);
    status = new QLabel("Last: nothing");
    auto* tabs = new QTabWidget;
    tabs->tabBar()->setObjectName("form.tabs");
    tabs->addTab(FormPage(), "Fields");
    tabs->addTab(Column({Table(rows), Teller("Beside")}), "Rows");
    tabs->addTab(Tree(), "Tree");
    tabs->addTab(TrickyPage(), "Tricky");
    tabs->addTab(LongPage(), "Long");
    setCentralWidget(Column({tabs, status}));
    setWindowTitle("Form");
    resize(480, 440);
  }

  void closeEvent(QCloseEvent* event) override {
    event->setAccepted(QMessageBox::question(this, "Form", "Save the form?",
                                             QMessageBox::Discard | QMessageBox::Cancel) ==
                       QMessageBox::Discard);
  }
};

}  // namespace

int main(int argc, char** argv) {
  const QApplication app(argc, argv);
  Form form(argc > 1 ? std::stoi(argv[1]) : 300);
  form.show();
  return QApplication::exec();
}
