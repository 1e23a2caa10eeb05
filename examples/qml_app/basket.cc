#include <QGuiApplication>
#include <QQmlApplicationEngine>

int main(int argc, char** argv) {
  const QGuiApplication application(argc, argv);
  const QQmlApplicationEngine engine(QUrl("qrc:/basket.qml"));
  return QGuiApplication::exec();
}
