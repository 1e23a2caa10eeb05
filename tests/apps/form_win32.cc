// The form of form_gtk.cc, in Win32's own controls.
//
//   form_win32 [ROWS]

#include "tests/apps/win32.h"
// These need windows.h first.
#include <commdlg.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <vector>

namespace {

using app::Child;
using app::Pointer;
using app::TextOf;

enum Command { kNew = 100, kOne, kOpen, kSave, kPrint, kRename };
constexpr int kLine = 30;

HWND window = nullptr;
HWND status = nullptr;
HWND tabs = nullptr;
std::vector<HWND> pages;
std::map<std::pair<HWND, int>, std::function<void()>> handlers;  // By control and notification.
std::function<void()> on_timer;

void ShowStatus(const std::wstring& text) { SetWindowTextW(status, (L"Last: " + text).c_str()); }

HWND Button(HWND page, const std::wstring& label, POINT at,
            std::function<void()> handler = nullptr) {
  const HWND button =
      Child(page, L"Button", label, WS_TABSTOP | WS_CLIPSIBLINGS, {at.x, at.y, 120, 24});
  handlers[{button, BN_CLICKED}] = handler ? std::move(handler) : [label] { ShowStatus(label); };
  return button;
}

HWND Labelled(HWND page, const wchar_t* label, const wchar_t* kind, DWORD style, int line,
              int height = 22) {
  Child(page, L"Static", label, 0, {8, line * kLine + 8, 70, 20});
  return Child(page, kind, L"", WS_TABSTOP | style, {80, line * kLine + 6, 200, height});
}

void Scroll(HWND page, int request) {
  const int before = GetScrollPos(page, SB_VERT);
  const int step = request == SB_LINEUP ? -kLine : request == SB_LINEDOWN ? kLine : 0;
  const int page_step = request == SB_PAGEUP ? -300 : request == SB_PAGEDOWN ? 300 : 0;
  SetScrollPos(page, SB_VERT, before + step + page_step, TRUE);
  ScrollWindow(page, 0, before - GetScrollPos(page, SB_VERT), nullptr, nullptr);
}

LRESULT CALLBACK OnPage(HWND self, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_VSCROLL && second == 0) Scroll(self, LOWORD(first));
  if (message == WM_COMMAND) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto handler = handlers.find({reinterpret_cast<HWND>(second), HIWORD(first)});
    if (handler != handlers.end()) handler->second();
  }
  return DefWindowProcW(self, message, first, second);
}

HWND Page(std::wstring title, DWORD style = 0) {
  TCITEMW item = {};
  item.mask = TCIF_TEXT;
  item.pszText = title.data();
  SendMessageW(tabs, TCM_INSERTITEMW, pages.size(), Pointer(&item));
  const HWND page = Child(window, L"Page", L"", style, {0, 30, 480, 380});
  SetWindowLongW(page, GWL_EXSTYLE, WS_EX_CONTROLPARENT);
  if (!pages.empty()) ShowWindow(page, SW_HIDE);
  return pages.emplace_back(page);
}

LRESULT CALLBACK OnPad(HWND self, UINT message, WPARAM first, LPARAM second, UINT_PTR /*id*/,
                       DWORD_PTR /*data*/) {
  if (message == WM_MOUSEMOVE && TextOf(status).ends_with(L"nothing")) ShowStatus(L"hover");
  if (message == WM_LBUTTONDBLCLK) ShowStatus(L"double click");
  if (message != WM_CONTEXTMENU) return DefSubclassProc(self, message, first, second);
  const HMENU menu = CreatePopupMenu();
  AppendMenuW(menu, 0, kRename, L"Rename");
  TrackPopupMenu(menu, 0, static_cast<short>(LOWORD(second)), static_cast<short>(HIWORD(second)), 0,
                 window, nullptr);
  DestroyMenu(menu);
  return 0;
}

void FormPage() {
  const HWND page = Page(L"Fields");
  const HWND name = Labelled(page, L"&Name:", L"Edit", WS_BORDER | ES_AUTOHSCROLL, 0);
  Labelled(page, L"&Password:", L"Edit", WS_BORDER | ES_PASSWORD, 1);
  Child(page, L"Button", L"S&ubscribe", WS_TABSTOP | BS_AUTOCHECKBOX, {8, 2 * kLine + 6, 120, 22});
  const HWND less =
      Child(page, L"Button", L"Small", WS_GROUP | BS_AUTORADIOBUTTON, {8, 3 * kLine, 80, 22});
  Child(page, L"Button", L"Large", BS_AUTORADIOBUTTON, {100, 3 * kLine, 80, 22});
  SendMessageW(less, BM_SETCHECK, BST_CHECKED, 0);
  const HWND colour = Labelled(page, L"&Colour:", L"ComboBox", WS_GROUP | CBS_DROPDOWNLIST, 4, 120);
  for (const wchar_t* item : {L"Red", L"Green", L"Blue"})
    SendMessageW(colour, CB_ADDSTRING, 0, Pointer(item));
  SendMessageW(colour, CB_SETCURSEL, 0, 0);
  handlers[{colour, CBN_SELCHANGE}] = [=] { ShowStatus(TextOf(colour)); };
  Labelled(page, L"&Age:", L"Edit", WS_BORDER | ES_NUMBER, 5);
  const HWND arrows =
      Child(page, UPDOWN_CLASSW, L"", UDS_AUTOBUDDY | UDS_SETBUDDYINT | UDS_ALIGNRIGHT, {});
  SendMessageW(arrows, UDM_SETRANGE32, 0, 120);
  Labelled(page, L"&Volume:", TRACKBAR_CLASSW, 0, 6);
  SetWindowSubclass(Child(page, L"Static", L"Pad", SS_NOTIFY, {8, 7 * kLine + 6, 270, 22}), OnPad,
                    0, 0);
  const HWND submit = Button(page, L"&Submit", {8, 8 * kLine + 6},
                             [=] { ShowStatus(L"submitted " + TextOf(name)); });
  EnableWindow(submit, FALSE);
  handlers[{name, EN_CHANGE}] = [=] { EnableWindow(submit, TextOf(name).empty() ? FALSE : TRUE); };
  ShowWindow(Button(page, L"Submit", {140, 8 * kLine + 6}), SW_HIDE);
}

void RowsPage(int rows) {
  const HWND page = Page(L"Rows");
  const HWND table =
      Child(page, WC_LISTVIEWW, L"", LVS_REPORT | LVS_SHOWSELALWAYS, {0, 0, 480, 340});
  for (std::wstring title : {L"Item", L"Price"}) {
    LVCOLUMNW column = {};
    column.mask = LVCF_TEXT | LVCF_WIDTH;
    column.cx = 150;
    column.pszText = title.data();
    SendMessageW(table, LVM_INSERTCOLUMNW, 9, Pointer(&column));
  }
  for (int row = 0; row < rows; ++row) {
    std::array<std::wstring, 2> cells = {L"Row " + std::to_wstring(row), std::to_wstring(row * 7)};
    LVITEMW item = {};
    item.mask = LVIF_TEXT;
    item.iItem = row;
    for (std::wstring& cell : cells) {
      item.pszText = cell.data();
      SendMessageW(table, item.iSubItem == 0 ? LVM_INSERTITEMW : LVM_SETITEMW, 0, Pointer(&item));
      ++item.iSubItem;
    }
  }
  Button(page, L"Beside", {8, 348});
}

void TreePage() {
  const HWND tree =
      Child(Page(L"Tree"), WC_TREEVIEWW, L"", TVS_HASBUTTONS | TVS_LINESATROOT, {0, 0, 480, 380});
  TVINSERTSTRUCTW branch = {};
  for (std::wstring name : {L"Fruit", L"Apple"}) {
    branch.item.mask = TVIF_TEXT;
    branch.item.pszText = name.data();
    const LRESULT item = SendMessageW(tree, TVM_INSERTITEMW, 0, Pointer(&branch));
    branch.hParent = reinterpret_cast<HTREEITEM>(item);  // NOLINT(performance-no-int-to-ptr)
  }
}

// "Start" makes the four others ready, each in its own way, after 60 ticks.
void TrickyPage() {
  const HWND page = Page(L"Tricky");
  const HWND moving = Button(page, L"Moving", {8, kLine});
  const HWND locked = Button(page, L"Locked", {8, 2 * kLine});
  const HWND cover = Button(page, L"Cover", {8, 3 * kLine});
  Button(page, L"Covered", {8, 3 * kLine});
  const HWND late = Button(page, L"Late", {8, 4 * kLine});
  Button(page, L"Freeze", {8, 5 * kLine}, [] {
    on_timer = [] { Sleep(INFINITE); };
    SetTimer(window, 1, 100, nullptr);
  });
  EnableWindow(locked, FALSE);
  ShowWindow(late, SW_HIDE);
  Button(page, L"Start", {8, 0}, [=] {
    on_timer = [=, step = 0]() mutable {
      SetWindowPos(moving, nullptr, 8 + ++step * 5, kLine, 0, 0, SWP_NOSIZE | SWP_NOZORDER);
      if (step < 60) return;
      KillTimer(window, 1);
      ShowWindow(late, SW_SHOW);
      EnableWindow(locked, TRUE);
      ShowWindow(cover, SW_HIDE);
    };
    SetTimer(window, 1, 10, nullptr);
  });
}

void LongPage() {
  const HWND page = Page(L"Long", WS_VSCROLL);
  for (int i = 0; i < 60; ++i) Button(page, L"Step " + std::to_wstring(i), {8, i * kLine});
  const SCROLLINFO range = {sizeof range, SIF_RANGE | SIF_PAGE, 0, 60 * kLine, 380, 0, 0};
  SetScrollInfo(page, SB_VERT, &range, TRUE);
}

void ChooseFile(bool save) {
  std::array<wchar_t, MAX_PATH> path = {};
  OPENFILENAMEW dialog = {};
  dialog.lStructSize = sizeof dialog;
  dialog.hwndOwner = window;
  dialog.lpstrFile = path.data();
  dialog.nMaxFile = MAX_PATH;
  dialog.Flags = OFN_EXPLORER | OFN_OVERWRITEPROMPT;
  const BOOL chosen = save ? GetSaveFileNameW(&dialog) : GetOpenFileNameW(&dialog);
  ShowStatus(chosen != 0 ? L"chose " + std::wstring(&path[dialog.nFileOffset]) : L"cancelled");
}

LRESULT CALLBACK OnWindow(HWND self, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_COMMAND && (first == kOpen || first == kSave)) ChooseFile(first == kSave);
  if (message == WM_COMMAND && (first == kNew || first == kOne || first == kRename))
    ShowStatus(first == kNew ? L"new" : first == kOne ? L"one" : L"rename");
  if (message == WM_NOTIFY) {
    const auto current = static_cast<size_t>(SendMessageW(tabs, TCM_GETCURSEL, 0, 0));
    for (size_t i = 0; i < pages.size(); ++i)
      ShowWindow(pages[i], i == current ? SW_SHOW : SW_HIDE);
  }
  if (message == WM_TIMER) on_timer();
  if (message == WM_CLOSE &&
      MessageBoxW(self, L"Save the form?", L"Question", MB_YESNOCANCEL) != IDNO)
    return 0;
  if (message == WM_DESTROY) PostQuitMessage(0);
  return DefWindowProcW(self, message, first, second);
}

HMENU MenuBar() {
  const HMENU bar = CreateMenu();
  const HMENU file = CreatePopupMenu();
  const HMENU recent = CreatePopupMenu();
  AppendMenuW(bar, MF_POPUP, reinterpret_cast<UINT_PTR>(file), L"&File");
  AppendMenuW(file, 0, kNew, L"&New\tCtrl+N");
  AppendMenuW(file, MF_POPUP, reinterpret_cast<UINT_PTR>(recent), L"&Recent");
  AppendMenuW(recent, 0, kOne, L"One");
  AppendMenuW(file, 0, kOpen, L"&Open...");
  AppendMenuW(file, 0, kSave, L"Save &As...");
  AppendMenuW(file, 0, kNew, L"File...");
  AppendMenuW(file, MF_GRAYED, kPrint, L"Print");
  return bar;
}

}  // namespace

int main(int argc, char** argv) {
  const INITCOMMONCONTROLSEX controls = {sizeof controls, ICC_WIN95_CLASSES};
  InitCommonControlsEx(&controls);
  app::Register(L"Form", OnWindow);
  app::Register(L"Page", OnPage);
  window = app::MainWindow(L"Form", L"Form", WS_OVERLAPPEDWINDOW, {480, 440}, MenuBar());
  tabs = Child(window, WC_TABCONTROLW, L"", WS_TABSTOP, {0, 0, 480, 28});
  FormPage();
  RowsPage(argc > 1 ? std::stoi(argv[1]) : 300);
  TreePage();
  TrickyPage();
  LongPage();
  status = Child(window, L"Static", L"Last: nothing", SS_NOPREFIX, {8, 415, 460, 20});
  ShowWindow(window, SW_SHOW);
  for (MSG message = {}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
    if (IsDialogMessageW(window, &message) != 0) continue;
    TranslateMessage(&message);
    DispatchMessageW(&message);
  }
}
