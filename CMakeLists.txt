cmake_minimum_required(VERSION 3.22)

file(STRINGS include/wavegrid/wavegrid.h version_line REGEX "^#define WG_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(wavegrid VERSION ${version} DESCRIPTION "Formulas in motion, computed on the GPU" LANGUAGES C CXX)

option(WAVEGRID_TESTS "Build the tests" OFF)
option(WAVEGRID_PANEL "Build the window's panel, where Dear ImGui is installed" ON)
option(WAVEGRID_PAGE "Build the exported page, where clang can make WebAssembly" ON)
option(WAVEGRID_WERROR "Treat warnings in the source as errors" OFF)
option(WAVEGRID_SANITIZE "Build with ASan and UBSan" OFF)
option(WAVEGRID_FUZZ "Build tests/fuzz with libFuzzer, ASan and UBSan; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(WAVEGRID_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "libFuzzer needs clang: configure a new folder with CC=clang CXX=clang++")
  endif()
  set(WAVEGRID_TESTS ON)
  set(WAVEGRID_SANITIZE ON)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(WAVEGRID_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/font.cmake)

function(wavegrid_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wpedantic -Wvla
                         $<$<COMPILE_LANGUAGE:C>:-Werror=implicit-function-declaration>
                         $<$<BOOL:${MINGW}>:-Wno-float-conversion> # its isnan and isfinite set it off
                         $<$<BOOL:${WAVEGRID_WERROR}>:-Werror>)
endfunction()

include(cmake/os.cmake)

# The library. The program and the tests link it statically; the shared library exports its wg_ functions alone.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(app|lesson|web)/")
list(FILTER library_sources EXCLUDE REGEX "/src/(os|media|mesh)/[^/]*(/[^/]*)?$")
add_library(wavegrid_internal STATIC ${library_sources} ${embedded_source} ${font_source})
target_include_directories(wavegrid_internal SYSTEM PUBLIC ${STB_INCLUDE_DIR})
target_include_directories(wavegrid_internal PUBLIC include src ${PROJECT_SOURCE_DIR})
# The reference must round as written, on every processor.
target_compile_options(wavegrid_internal PUBLIC -ffp-contract=off)
# Where GCC 12 packs two doubles into one register, it drops a rounding to float and back.
target_compile_options(wavegrid_internal PUBLIC $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_link_libraries(wavegrid_internal PUBLIC Vulkan::Vulkan PkgConfig::LIBRARIES wavegrid_shaderc
                      wavegrid_cglm wavegrid_os m)
wavegrid_warnings(wavegrid_internal)
if(WAVEGRID_SANITIZE)
  set(sanitizer_defaults ${PROJECT_SOURCE_DIR}/tests/sanitizer/defaults.c)
  target_sources(wavegrid_internal INTERFACE
                 $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${sanitizer_defaults}>)
endif()

# File formats and meshing, which only the program needs.
file(GLOB_RECURSE media_sources CONFIGURE_DEPENDS src/media/*.c src/mesh/*.c)
add_library(wavegrid_media STATIC ${media_sources})
target_link_libraries(wavegrid_media PUBLIC wavegrid_internal PkgConfig::IMAGE_LIBRARIES PkgConfig::JANSSON)
wavegrid_warnings(wavegrid_media)

include(cmake/library.cmake)
include(cmake/page.cmake)
include(cmake/program.cmake)
include(cmake/lesson.cmake)
include(cmake/install.cmake)
include(cmake/package.cmake)

if(WAVEGRID_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
