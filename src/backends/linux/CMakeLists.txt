# What all Linux desktops share: starting servers, and the settings of the home folder.
target_sources(panecheck_engine_backends PRIVATE
  home_settings.cc servers.cc stopped_clock.cc)
