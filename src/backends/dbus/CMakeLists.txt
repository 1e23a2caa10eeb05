# D-Bus, and the tray and the notification service on a desktop's session bus. It works with any display.
target_sources(panecheck_engine_backends PRIVATE bus.cc notifications.cc service_thread.cc session_tray.cc)
target_link_libraries(panecheck_engine_backends PRIVATE panecheck_external::systemd)
