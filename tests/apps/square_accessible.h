
#ifndef PANECHECK_TESTS_APPS_SQUARE_ACCESSIBLE_H_
#define PANECHECK_TESTS_APPS_SQUARE_ACCESSIBLE_H_

#include <windows.h>

#include <string>

namespace app {

// Answers WM_GETOBJECT for the probe's canvas: a group with a button "Square" and a slider "Note".
LRESULT DescribeSquare(HWND canvas, WPARAM flags, void (*print)(const std::string&));

}  // namespace app

#endif  // PANECHECK_TESTS_APPS_SQUARE_ACCESSIBLE_H_
