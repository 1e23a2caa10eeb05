// The public headers after the real macros of Windows.

#undef NOMINMAX
#undef WIN32_LEAN_AND_MEAN
#include <windows.h>
#include <windowsx.h>

#include "panecheck/tools.h"
