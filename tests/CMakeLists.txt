# Each test_*.c under unit/ and gpu/ is a cmocka program, and each test_*.py is a pytest run.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)

add_compile_definitions(_GNU_SOURCE)

# Forty programs link the whole library, which lld does five times as fast.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=lld HAS_LLD)
add_link_options($<$<BOOL:${HAS_LLD}>:-fuse-ld=lld>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC wavegrid_media PkgConfig::CMOCKA)

# The program's main(), under the name wavegrid_main.
add_library(callable_main OBJECT ${PROJECT_SOURCE_DIR}/src/app/main.c)
target_compile_definitions(callable_main PRIVATE main=wavegrid_main)
target_link_libraries(callable_main PRIVATE wavegrid_app)
set_target_properties(callable_main PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

function(describe_test name folder)
  set(environment WAVEGRID_BUILD=${PROJECT_BINARY_DIR} PYTHONDONTWRITEBYTECODE=1
                  PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 OPENBLAS_NUM_THREADS=1 WAVEGRID_CACHE=off)
  set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 1200 ENVIRONMENT "${environment}")
endfunction()

file(GLOB c_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/test_*.c gpu/test_*.c)
foreach(source IN LISTS c_tests)
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1_\\2" name ${source})
  get_filename_component(folder ${source} DIRECTORY)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_options(${name} PRIVATE -Wall -O1)
  add_test(NAME ${name} COMMAND ${name})
  describe_test(${name} ${folder})
endforeach()

# These compile hundreds of shaders and run each briefly, so lavapipe's LLVM optimiser would take half their time.
# The sanitized build keeps it on.
if(NOT WAVEGRID_SANITIZE)
  set_property(TEST gpu_formula_bounds gpu_formula_points gpu_implicit_bounds APPEND
               PROPERTY ENVIRONMENT GALLIVM_PERF=nopt)
endif()

file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(source IN LISTS python_tests)
  string(REGEX REPLACE "^(.*)/test_(.*)\\.py$" "\\1_\\2" name ${source})
  get_filename_component(folder ${source} DIRECTORY)
  add_test(NAME ${name} COMMAND ${PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  describe_test(${name} ${folder})
endforeach()

# Folders that build something of their own for the tests.
file(GLOB extra_builds CONFIGURE_DEPENDS */build.cmake)
foreach(extra IN LISTS extra_builds)
  include(${extra})
endforeach()
