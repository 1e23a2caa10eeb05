#include "src/backends/x11/monitors.h"

#include <xcb/randr.h>

#include <algorithm>

#include "src/base/rects.h"

namespace panecheck::internal::x11 {
namespace {

uint32_t Millimetres(int pixels) { return static_cast<uint32_t>(pixels) * 254 / 960; }

xcb_randr_mode_t MakeMode(Connection& x, Size size, const std::string& name) {
  xcb_randr_mode_info_t mode = {};
  mode.width = mode.hsync_start = mode.hsync_end = mode.htotal = static_cast<uint16_t>(size.width);
  mode.height = mode.vsync_start = mode.vsync_end = mode.vtotal =
      static_cast<uint16_t>(size.height);
  mode.dot_clock = static_cast<uint32_t>(std::min<int64_t>(PixelCount(size) * 60, UINT32_MAX));
  mode.name_len = static_cast<uint16_t>(name.size());
  const auto reply = x.Await<xcb_randr_create_mode_reply_t>(
      xcb_randr_create_mode(x.get(), x.root(), mode, mode.name_len, name.data()));
  return reply == nullptr ? XCB_NONE : reply->mode;
}

// Configures a CRTC (display controller). A `mode` of XCB_NONE switches it off.
bool Drive(Connection& x, xcb_randr_crtc_t controller, xcb_randr_output_t output,
           xcb_randr_mode_t mode, Point position) {
  const auto reply = x.Await<xcb_randr_set_crtc_config_reply_t>(xcb_randr_set_crtc_config(
      x.get(), controller, XCB_CURRENT_TIME, XCB_CURRENT_TIME, static_cast<int16_t>(position.x),
      static_cast<int16_t>(position.y), mode, XCB_RANDR_ROTATION_ROTATE_0, mode == XCB_NONE ? 0 : 1,
      &output));
  return reply != nullptr && reply->status == XCB_RANDR_SET_CONFIG_SUCCESS;
}

}  // namespace

absl::StatusOr<std::vector<Monitor>> ReadMonitors(Connection& x) {
  std::vector<Monitor> monitors;
  const auto reply =
      x.Has(xcb_randr_id)
          ? x.Await<xcb_randr_get_monitors_reply_t>(xcb_randr_get_monitors(x.get(), x.root(), 1))
          : nullptr;
  PC_RETURN_IF_ERROR(x.status());
  if (reply != nullptr) {
    for (auto it = xcb_randr_get_monitors_monitors_iterator(reply.get()); it.rem > 0;
         xcb_randr_monitor_info_next(&it)) {
      monitors.push_back({static_cast<int>(monitors.size()),
                          {it.data->x, it.data->y, it.data->width, it.data->height},
                          it.data->primary != 0});
    }
  }
  if (monitors.empty()) {
    monitors.push_back({0, {0, 0, x.screen().width_in_pixels, x.screen().height_in_pixels}});
  }
  monitors[0].primary |=
      std::none_of(monitors.begin(), monitors.end(), [](const Monitor& m) { return m.primary; });
  return monitors;
}

absl::Status ArrangeMonitors(Connection& x, const std::vector<Rect>& monitors) {
  xcb_discard_reply(x.get(), xcb_randr_query_version(x.get(), 1, 5).sequence);
  const auto resources = x.Await<xcb_randr_get_screen_resources_reply_t>(
      xcb_randr_get_screen_resources(x.get(), x.root()));
  PC_RETURN_IF_ERROR(x.status());
  if (resources == nullptr ||
      std::min(resources->num_outputs, resources->num_crtcs) < monitors.size()) {
    return Error(ErrorCode::kUnsupported,
                 Cat("Xorg's dummy driver offers fewer than ", monitors.size(), " outputs."),
                 "Several monitors need xserver-xorg-video-dummy 0.4 or later.");
  }
  const xcb_randr_output_t* outputs = xcb_randr_get_screen_resources_outputs(resources.get());
  const xcb_randr_crtc_t* controllers = xcb_randr_get_screen_resources_crtcs(resources.get());
  const Rect all = BoundingBox(monitors);
  Drive(x, controllers[0], outputs[0], XCB_NONE, {});
  xcb_randr_set_screen_size(x.get(), x.root(), static_cast<uint16_t>(all.width),
                            static_cast<uint16_t>(all.height), Millimetres(all.width),
                            Millimetres(all.height));
  for (size_t i = 0; i < monitors.size(); ++i) {
    const xcb_randr_mode_t mode = MakeMode(x, monitors[i].size(), Cat("panecheck-", i));
    xcb_randr_add_output_mode(x.get(), outputs[i], mode);
    if (mode != XCB_NONE && Drive(x, controllers[i], outputs[i], mode, monitors[i].position()))
      continue;
    PC_RETURN_IF_ERROR(x.status());
    return Error(ErrorCode::kUnsupported,
                 Cat("Xorg refused a monitor of ", monitors[i].size(), "."));
  }
  xcb_randr_set_output_primary(x.get(), x.root(), outputs[0]);
  // Probe again, because an output counts as connected only after it is probed with a mode set.
  x.Await<xcb_randr_get_screen_resources_reply_t>(
      xcb_randr_get_screen_resources(x.get(), x.root()));
  return x.status();
}

}  // namespace panecheck::internal::x11
