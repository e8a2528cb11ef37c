# Tests of the program's own parts, which need more than the library.
foreach(subject IN ITEMS settings panel screen_scale)
  add_executable(app_${subject} ${CMAKE_CURRENT_LIST_DIR}/test_${subject}.c)
  target_link_libraries(app_${subject} PRIVATE test_support wavegrid_app)
  target_compile_options(app_${subject} PRIVATE -Wall -O1)
  add_test(NAME app_${subject} COMMAND app_${subject})
  describe_test(app_${subject} unit)
endforeach()
