# Element trees through AT-SPI, and the corrections for each toolkit's quirks. It uses linux/, and works
# with any display.
target_sources(panecheck_engine_backends PRIVATE
  bus.cc bus_locator.cc details.cc gtk4_layout.cc gtk4_names.cc lazy_rows.cc node.cc program.cc
  repairs.cc service.cc walk.cc window_elements.cc)
target_link_libraries(panecheck_engine_backends PRIVATE panecheck_external::systemd)
