#include <SDL.h>
#include <imgui.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include "tests/apps/form_imgui.h"

int main(int argc, char** argv) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("Form", 0, 0, 480, 440, SDL_WINDOW_OPENGL);
  SDL_GLContext context = SDL_GL_CreateContext(window);
  SetUpForm(argc, argv);
  ImGui_ImplSDL2_InitForOpenGL(window, context);
  for (bool goes_on = true; goes_on; SDL_Delay(10)) {
    bool asked_to_close = false;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      ImGui_ImplSDL2_ProcessEvent(&event);
      asked_to_close |= event.type == SDL_QUIT;
    }
    ImGui_ImplSDL2_NewFrame();
    goes_on = DrawForm(asked_to_close);
    SDL_GL_SwapWindow(window);
  }
}
