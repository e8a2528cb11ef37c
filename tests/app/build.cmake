# Tests of the program's own parts, which need more than the library.
add_executable(app_settings ${CMAKE_CURRENT_LIST_DIR}/test_settings.c)
target_link_libraries(app_settings PRIVATE test_support wavegrid_app)
target_compile_options(app_settings PRIVATE -Wall -O1)
add_test(NAME app_settings COMMAND app_settings)
describe_test(app_settings unit)
