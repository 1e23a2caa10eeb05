// An interface that a program draws itself, and lists with <panecheck/expose.h>. The window code of
// each system feeds it the mouse, and fills the rectangles that it asks for.
#ifndef PANECHECK_TESTS_APPS_EXPOSED_PANEL_H_
#define PANECHECK_TESTS_APPS_EXPOSED_PANEL_H_

#include <algorithm>
#include <functional>

#include "panecheck/expose.h"

namespace app {

namespace expose = panecheck::expose;

class ExposedPanel {
 public:
  // The panel is laid out in units of two pixels.
  static constexpr int kWidth = 400;
  static constexpr int kHeight = 300;

  struct Mouse {
    int x = 0;
    int y = 0;
    bool down = false;
    int wheel = 0;  // Notches down since the last frame.
  };
  using Fill = std::function<void(int x, int y, int width, int height, bool bright)>;

  void Frame(const Mouse& mouse, const Fill& fill) {
    const bool is_press = mouse.down && !std::exchange(was_down_, true);
    was_down_ = mouse.down;
    const auto is_over = [&](const expose::Box& box) {
      return mouse.x >= 2 * box.x && mouse.x < 2 * (box.x + box.width) && mouse.y >= 2 * box.y &&
             mouse.y < 2 * (box.y + box.height);
    };
    const auto add = [&](const expose::Element& it) {
      const expose::Box& box = it.bounds;
      fill(static_cast<int>(2 * box.x), static_cast<int>(2 * box.y),
           static_cast<int>(2 * box.width), static_cast<int>(2 * box.height),
           it.checked || it.selected);
      expose::Add(it);
      return is_press && is_over(box);
    };
    if (add({.role = expose::Role::kButton,
             .name = playing_ ? "Pause" : "Play",
             .id = "play",
             .type = "Toggle",
             .bounds = {5, 5, 40, 15},
             .checked = playing_,
             .properties = {{"presses", presses_},
                            {"gain", 0.25},
                            {"playing", playing_},
                            {"note", "a\tb\\n\n"}}})) {
      playing_ = !playing_;
      ++presses_;
    }
    const expose::Box track = {5, 30, 110, 10};
    if (mouse.down && is_over(track)) volume_ = std::clamp((mouse.x - 20) / 4, 0, 50);
    add({.role = expose::Role::kSlider,
         .name = "Volume",
         .bounds = track,
         .value = volume_,
         .maximum = 50});
    add({.role = expose::Role::kEdit,
         .name = "PIN",
         .bounds = {5, 50, 40, 10},
         .text = "sésame",
         .password = true});
    add({.role = expose::Role::kText, .name = "cut \xC3", .bounds = {50, 50, 40, 10}});
    if (add({.role = expose::Role::kButton, .name = "Crash", .bounds = {5, 70, 40, 10}}))
      std::abort();
    add({.role = expose::Role::kButton, .name = "Beneath", .bounds = {5, 90, 40, 10}});
    add({.role = expose::Role::kButton, .name = "Above", .bounds = {5, 90, 40, 10}});
    const expose::Box view = {130, 0, 60, 150};
    scrolled_ = std::clamp(scrolled_ + 20 * mouse.wheel, 0, 350);
    expose::Begin({.role = expose::Role::kList, .name = "Songs", .bounds = view, .scrolls = true});
    for (int i = 0; i < 50; ++i) {
      if (add({.role = expose::Role::kListItem,
               .name = "Song " + std::to_string(i),
               .bounds = {130, 10 * i - scrolled_, 60, 9},
               .selected = song_ == i}))
        song_ = i;
    }
    expose::End();
    expose::EndFrame({.width = kWidth / 2.0});
  }

 private:
  bool was_down_ = false;
  bool playing_ = false;
  int presses_ = 0;
  int volume_ = 0;
  int scrolled_ = 0;
  int song_ = -1;
};

}  // namespace app

#endif  // PANECHECK_TESTS_APPS_EXPOSED_PANEL_H_
