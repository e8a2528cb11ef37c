# test_install.py builds the example against the installed package. Here it gets the project's warnings, and
# the compile command that clang-tidy needs.
add_library(example_first OBJECT ${PROJECT_SOURCE_DIR}/assets/examples/first.c)
target_include_directories(example_first PRIVATE ${PROJECT_SOURCE_DIR}/include)
wavegrid_warnings(example_first)

# A program that uses the shared library under the user's locale, for cli/test_machine.py.
add_executable(locale_host ${CMAKE_CURRENT_LIST_DIR}/locale_host.c ${sanitizer_defaults})
target_link_libraries(locale_host PRIVATE wavegrid_shared)
wavegrid_warnings(locale_host)
