// The form of form_gtk.cc in Dear ImGui. Each window library has a main() of its own.
#ifndef PANECHECK_TESTS_APPS_FORM_IMGUI_H_
#define PANECHECK_TESTS_APPS_FORM_IMGUI_H_

void SetUpForm(int argc, char** argv);
// Draws one frame with OpenGL. Returns false once the user has agreed to quit.
bool DrawForm(bool asked_to_close);

#endif  // PANECHECK_TESTS_APPS_FORM_IMGUI_H_
