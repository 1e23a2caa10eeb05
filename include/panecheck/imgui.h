// Lists the widgets of a Dear ImGui program for its tests. Include it in each file that draws
// widgets, after ImGui's own headers and those of its add-ons. Nothing else is needed.
//
//   #include <imgui.h>
//   #include <panecheck/imgui.h>
//
// It needs Dear ImGui 1.86 or later, which need not be compiled again. In a program that panecheck
// did not start, each call goes straight to ImGui. Define PANECHECK_NO_EXPOSE to compile it out.
#ifndef PANECHECK_IMGUI_H_
#define PANECHECK_IMGUI_H_

#include <imgui.h>

#include "panecheck/expose.h"

#ifdef PANECHECK_NO_EXPOSE

namespace panecheck::expose {

inline void AddToImGui(const Element& /*element*/) {}

}  // namespace panecheck::expose

#else

#include "panecheck/internal/imgui_widgets.h"

namespace panecheck::expose {

// Adds a widget of your own to the current ImGui window. Its bounds are by default those of the
// last item.
inline void AddToImGui(Element element) {
  internal::GuiCall call;
  internal::Entry* entry = call.Add(element.role, "");
  if (entry == nullptr) return;
  if (element.bounds.width == 0) element.bounds = entry->element.bounds;
  element.enabled &= entry->element.enabled;
  entry->element = std::move(element);
}

}  // namespace panecheck::expose

// ImGui's hooks do not tell the kind, the text or the range of a widget. So ImGui::Button becomes a
// function that calls the real one and then notes what it was given.
#define ImGui PanecheckImGui

#endif  // PANECHECK_NO_EXPOSE

#endif  // PANECHECK_IMGUI_H_
