# Ubuntu has Chromium only as a snap, which cannot read the tests' files.
find_program(CHROMIUM chromium)
if(NOT CHROMIUM OR CHROMIUM MATCHES "^/snap/")
  message(WARNING "No usable Chromium was found, so the exported page will not be tested in a browser")
  set_tests_properties(page_browser PROPERTIES DISABLED ON)
endif()
# The sanitizers see nothing of what a browser does.
if(WAVEGRID_SANITIZE OR NOT WAVEGRID_PAGE)
  set_tests_properties(page_browser PROPERTIES DISABLED ON)
endif()
if(NOT WAVEGRID_PAGE)
  set_tests_properties(page_export PROPERTIES DISABLED ON)
endif()
