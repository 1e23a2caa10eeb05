#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include "tests/apps/form_imgui.h"

int main(int argc, char** argv) {
  glfwInit();
  GLFWwindow* window = glfwCreateWindow(480, 440, "Form", nullptr, nullptr);
  glfwMakeContextCurrent(window);
  SetUpForm(argc, argv);
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  // Like most programs, it draws as fast as it can.
  for (bool goes_on = true; goes_on;) {
    glfwSetWindowShouldClose(window, GLFW_FALSE);
    glfwPollEvents();
    ImGui_ImplGlfw_NewFrame();
    goes_on = DrawForm(glfwWindowShouldClose(window) != 0);
    glfwSwapBuffers(window);
  }
}
