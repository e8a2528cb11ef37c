# The sanitizers see nothing of what a browser does.
if(WAVEGRID_SANITIZE OR NOT WAVEGRID_PAGE)
  set_tests_properties(page_browser PROPERTIES DISABLED ON)
endif()
if(NOT WAVEGRID_PAGE)
  set_tests_properties(page_export PROPERTIES DISABLED ON)
endif()
