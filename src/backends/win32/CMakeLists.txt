# Windows, input and pictures on the desktop of Windows.
target_sources(panecheck_engine_backends PRIVATE
  access.cc animations.cc capture.cc clipboard.cc desktop_lock.cc devices.cc display.cc home_settings.cc
  messages.cc pixels.cc top_windows.cc)
target_link_libraries(panecheck_engine_backends PRIVATE dwmapi wtsapi32)
