// Shows a QML file in Qt 5 or Qt 6, by default the form of form_gtk.cc.
//
//   form_quick [ROWS [FILE [widgets]]]
//
// With "widgets", two tabs show the file in a QQuickWidget each, and the second is disabled.

#include <QApplication>
#include <QQmlApplicationEngine>
#include <QQmlContext>
#include <QQuickWidget>
#include <QStandardItemModel>
#include <QTabWidget>

static int ShowInWidgets(int argc, char** argv) {
  const QApplication app(argc, argv);
  QTabWidget tabs;
  tabs.setObjectName("tabs");
  for (const char* name : {"First", "Second"}) {
    auto* page = new QQuickWidget(QUrl::fromLocalFile(argv[2]));
    page->setResizeMode(QQuickWidget::SizeRootObjectToView);
    tabs.addTab(page, name);
  }
  tabs.widget(1)->setEnabled(false);
  tabs.resize(300, 200);
  tabs.show();
  return QApplication::exec();
}

int main(int argc, char** argv) {
  if (argc > 3) return ShowInWidgets(argc, argv);
  const QGuiApplication app(argc, argv);
  QStandardItemModel prices(argc > 1 ? std::stoi(argv[1]) : 300, 2);
  for (int row = 0; row < prices.rowCount(); ++row) {
    prices.setItem(row, 0, new QStandardItem("Row " + QString::number(row)));
    prices.setItem(row, 1, new QStandardItem(QString::number(row * 7)));
  }
  QStandardItemModel food;
  food.appendRow(new QStandardItem("Fruit"));
  food.item(0)->appendRow(new QStandardItem("Apple"));
  QQmlApplicationEngine engine;
  engine.rootContext()->setContextProperty("prices", &prices);
  engine.rootContext()->setContextProperty("food", &food);
  engine.load(QString(argc > 2 ? argv[2] : FORM_QML));
  return engine.rootObjects().isEmpty() ? 1 : QGuiApplication::exec();
}
