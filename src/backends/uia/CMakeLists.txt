# Element trees through UI Automation. Where that gives nothing, handles/ reads the windows through
# their messages and MSAA. It uses win32/.
target_sources(panecheck_engine_backends PRIVATE
  client.cc com.cc handles/collections.cc handles/controls.cc handles/menus.cc handles/msaa.cc
  handles/remote.cc handles/tree.cc node.cc patterns.cc walk.cc window_elements.cc)
target_link_libraries(panecheck_engine_backends PRIVATE oleacc)
