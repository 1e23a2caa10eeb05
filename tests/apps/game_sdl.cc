// A program that needs OpenGL, and looks at the mouse and the keys 30 times a second. It shows what
// it has seen in its title.

#include <SDL.h>
#include <SDL_opengl.h>

#include <array>
#include <string>

int main() {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("Seen:", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        400, 320, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
    SDL_Log("%s", SDL_GetError());
    return 1;
  }
  std::string seen = "Seen:";
  std::array<bool, SDL_SCANCODE_LCTRL> was_down = {};
  bool was_pressed = false;
  while (SDL_QuitRequested() == 0) {
    SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
    const size_t before = seen.size();
    int x = 0;
    const bool pressed = (SDL_GetMouseState(&x, nullptr) & SDL_BUTTON_LMASK) != 0;
    if (pressed && !was_pressed) seen += " click" + std::to_string(x);
    was_pressed = pressed;
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    for (size_t code = 0; code < was_down.size(); ++code) {
      if (keys[code] != 0 && !was_down[code]) {
        seen += keys[SDL_SCANCODE_LCTRL] != 0 ? " Ctrl+" : " ";
        seen += SDL_GetScancodeName(static_cast<SDL_Scancode>(code));
      }
      was_down[code] = keys[code] != 0;
    }
    if (seen.size() != before) SDL_SetWindowTitle(window, seen.c_str());
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    SDL_GL_SwapWindow(window);
    SDL_Delay(33);
  }
  SDL_Quit();
  return 0;
}
