// Converts temperatures.

#include <QApplication>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

int main(int argc, char** argv) {
  const QApplication app(argc, argv);
  QWidget window;
  window.setWindowTitle("Converter");
  QFormLayout form(&window);

  // A field is named by its label, and an icon button needs a name of its own.
  QLineEdit celsius;
  form.addRow("&Celsius:", &celsius);
  QToolButton convert;
  convert.setArrowType(Qt::DownArrow);
  convert.setAccessibleName("Convert");
  convert.setEnabled(false);
  form.addRow(&convert);
  // A label is named by its text, which changes, so this one is found by its description.
  QLabel result("No result yet");
  result.setAccessibleDescription("Result");
  form.addRow(&result);

  QObject::connect(&celsius, &QLineEdit::textChanged, [&](const QString& text) {
    bool is_number = false;
    text.toDouble(&is_number);
    convert.setEnabled(is_number);
  });
  QObject::connect(&convert, &QToolButton::clicked, [&] {
    result.setText(QString("%1 °F").arg(celsius.text().toDouble() * 1.8 + 32));
  });
  window.show();
  return QApplication::exec();
}
