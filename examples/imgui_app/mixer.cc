#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl2.h>
// This is the only line for tests. It comes after ImGui's own headers.
#include <panecheck/imgui.h>

static void DrawMixer() {
  static int volume = 50;
  static int output = 0;
  static bool muted = false;
  ImGui::SetNextWindowSize({320, 160}, ImGuiCond_FirstUseEver);
  ImGui::Begin("Mixer");
  ImGui::SliderInt("Volume", &volume, 0, 100);
  ImGui::Combo("Output", &output, "Speakers\0Headphones\0");
  ImGui::Checkbox("Mute", &muted);
  ImGui::Text("Playing at %d on output %d", muted ? 0 : volume, output);
  ImGui::End();
}

int main() {
  glfwInit();
  GLFWwindow* window = glfwCreateWindow(440, 280, "Mixer", nullptr, nullptr);
  if (window == nullptr) return 1;
  glfwMakeContextCurrent(window);
  ImGui::CreateContext();
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL2_Init();
  while (glfwWindowShouldClose(window) == 0) {
    glfwPollEvents();
    ImGui_ImplOpenGL2_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    DrawMixer();
    ImGui::Render();
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window);
  }
  ImGui_ImplOpenGL2_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}
