# Screen checks and matchers for images.
panecheck_library(image PART image
  SOURCES
    image_matchers.cc ocr.cc screen.cc
  PUBLIC panecheck::core
  PRIVATE panecheck::engine_results)
