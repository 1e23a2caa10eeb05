// A Qt program that goes wrong when its button "Save" is clicked, or at another moment.
//
//   faulty_qt [click|start|exit|daemon] [FAULT] [DELAY_IN_MILLISECONDS]
//
// "daemon" is like "click", but the program first detaches. The faults are in RunFault.

#include <unistd.h>

#include <QApplication>
#include <QCloseEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QStyleHints>
#include <QTimer>
#include <QVBoxLayout>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>

#include "tests/apps/memory_bugs.h"

namespace {

QLabel* status = nullptr;

void ShowBox(QMessageBox::Icon icon, const char* text) {
  (new QMessageBox(icon, "Ledger", text, QMessageBox::Ok, status->window()))->open();
}

void RunFault(const std::string& fault) {
  RunMemoryBug(fault);
  if (fault == "exit") {
    std::fputs("fatal: the database is corrupt\n", stderr);
    std::exit(1);
  }
  if (fault == "hang") pause();
  if (fault == "handled-crash") {
    std::signal(SIGSEGV, [](int) { _exit(0); });
    RunMemoryBug("crash");
  }
  if (fault == "survived-signal") {
    std::signal(SIGSEGV, [](int) {});
    std::thread([] { std::raise(SIGSEGV); }).join();
    std::raise(SIGSEGV);
  }
  if (fault == "child-crash" && fork() == 0) RunMemoryBug("crash");
  if (fault == "late-error") status->setText("Could not save");
  if (fault == "loaded") status->setText("42 invoices");
  if (fault == "warning-box") ShowBox(QMessageBox::Warning, "Could not save the ledger.");
  if (fault == "german-box") ShowBox(QMessageBox::Critical, "Die Festplatte ist voll.");
  if (fault == "tip") ShowBox(QMessageBox::Information, "Did you know? F8 goes to the next error.");
  if (fault == "notice") ShowBox(QMessageBox::Information, "The ledger was saved with no errors.");
}

// Asks the question in FAULTY_QUESTION before it closes. FAULTY_QUITS_ON names the answer that
// quits.
class Ledger : public QWidget {
  void closeEvent(QCloseEvent* event) override {
    const QString question = qEnvironmentVariable("FAULTY_QUESTION");
    if (question.isEmpty()) return;
    if (question == "hang") pause();
    const bool yes = QMessageBox::question(this, "Ledger", question) == QMessageBox::Yes;
    std::printf("answered %s\n", yes ? "Yes" : "No");
    std::fflush(stdout);
    event->setAccepted(qEnvironmentVariable("FAULTY_QUITS_ON") == (yes ? "Yes" : "No"));
  }
};

}  // namespace

int main(int argc, char** argv) {
  const std::string moment = argc > 1 ? argv[1] : "click";
  const std::string fault = argc > 2 ? argv[2] : "";
  const std::chrono::milliseconds delay(argc > 3 ? std::stoi(argv[3]) : 0);
  if (moment == "daemon" && (fork() != 0 || setsid() < 0 || fork() != 0)) _exit(0);
  if (moment == "start" && delay.count() == 0) RunMemoryBug(fault);

  const QApplication app(argc, argv);
  if (fault == "no-database") return QMessageBox::critical(nullptr, "Ledger", "Could not open it.");
  Ledger window;
  auto* layout = new QVBoxLayout(&window);
  auto* save = new QPushButton("Save");
  auto* field = new QLineEdit;
  status = new QLabel(fault == "loaded" ? "Loading..." : "Ready");
  for (QWidget* widget : std::initializer_list<QWidget*>{save, status, field})
    layout->addWidget(widget);
  if (fault == "caret") {
    QGuiApplication::styleHints()->setCursorFlashTime(1000);
    field->setFocus();
  }
  const auto schedule = [&] {
    QTimer::singleShot(delay, Qt::PreciseTimer, &window, [&] { RunFault(fault); });
  };
  QObject::connect(save, &QPushButton::clicked, [&] {
    status->setText("Saved");
    if (moment == "click" || moment == "daemon") delay.count() == 0 ? RunFault(fault) : schedule();
  });
  if (moment == "start") schedule();
  window.resize(300, 150);
  window.show();
  const int code = QApplication::exec();
  if (moment == "exit") {
    std::this_thread::sleep_for(delay);
    RunFault(fault);
  }
  return code;
}
