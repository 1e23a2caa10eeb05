// Shows a QML file in Qt 5 or Qt 6, by default the form of form_gtk.cc.
//
//   form_quick [ROWS [FILE]]

#include <QGuiApplication>
#include <QQmlApplicationEngine>
#include <QQmlContext>
#include <QStandardItemModel>

int main(int argc, char** argv) {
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
