# Starts the program quickly for the command-line tests. The sanitized build starts the real one every time.
if(NOT WAVEGRID_SANITIZE)
  add_executable(wavegrid_launcher ${CMAKE_CURRENT_LIST_DIR}/launcher.c)
  target_link_libraries(wavegrid_launcher PRIVATE callable_main wavegrid_app ${CMAKE_DL_LIBS})
  target_compile_options(wavegrid_launcher PRIVATE -Wall -O1)
  add_dependencies(wavegrid wavegrid_launcher) # or the tests could run older code than the program's
endif()
