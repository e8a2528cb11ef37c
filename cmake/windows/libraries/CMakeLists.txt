# Wavegrid's libraries for Windows, as static archives. scripts/build-windows unpacks Debian's source packages into
# SOURCES, and installs this project. Only what Wavegrid links is built.
cmake_minimum_required(VERSION 3.22)
project(wavegrid_libraries LANGUAGES C CXX)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # the variables below override the libraries' options
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w)

function(add_package name)
  add_subdirectory(${SOURCES}/${name} ${name} EXCLUDE_FROM_ALL)
endfunction()

set(SPIRV-Headers_SOURCE_DIR ${HEADERS})
set(SPIRV_SKIP_EXECUTABLES ON)
set(SPIRV_SKIP_TESTS ON)
set(SPIRV_WERROR OFF)
set(SKIP_SPIRV_TOOLS_INSTALL ON)
add_package(spirv-tools)
target_precompile_headers(SPIRV-Tools-static PRIVATE <sstream> ${SOURCES}/spirv-tools/source/val/validation_state.h)
target_precompile_headers(SPIRV-Tools-opt PRIVATE ${SOURCES}/spirv-tools/source/opt/ir_builder.h
                          ${SOURCES}/spirv-tools/source/opt/pass.h)

set(ENABLE_GLSLANG_BINARIES OFF)
set(ENABLE_SPVREMAPPER OFF)
set(ENABLE_CTEST OFF)
set(BUILD_EXTERNAL OFF)
set(SKIP_GLSLANG_INSTALL ON)
add_package(glslang)
if(NOT TARGET OGLCompiler)
  message(FATAL_ERROR "This glslang is too new for the list of archives below. Make the zip on Debian 12.")
endif()

set(SPIRV_CROSS_CLI OFF)
set(SPIRV_CROSS_SKIP_INSTALL ON)
foreach(part TESTS GLSL HLSL MSL CPP REFLECT UTIL)
  set(SPIRV_CROSS_ENABLE_${part} OFF)
endforeach()
add_package(spirv-cross)

# Debian's patches tie shaderc's own build to the system's glslang.
file(GLOB shaderc_sources ${SOURCES}/shaderc/libshaderc/src/*.cc ${SOURCES}/shaderc/libshaderc_util/src/*.cc)
list(FILTER shaderc_sources EXCLUDE REGEX "_test\\.cc$")
add_library(shaderc STATIC ${shaderc_sources})
target_include_directories(shaderc PRIVATE ${SOURCES}/shaderc/libshaderc/include
                           ${SOURCES}/shaderc/libshaderc_util/include ${SOURCES}/glslang ${HEADERS}/include)
target_compile_definitions(shaderc PRIVATE ENABLE_HLSL)
target_link_libraries(shaderc PRIVATE glslang SPIRV SPIRV-Tools-opt)

set(GLFW_INSTALL OFF)
foreach(part EXAMPLES TESTS DOCS)
  set(GLFW_BUILD_${part} OFF)
endforeach()
add_package(glfw3)

set(JANSSON_BUILD_DOCS OFF CACHE BOOL "")
set(JANSSON_WITHOUT_TESTS ON CACHE BOOL "")
add_package(jansson)

foreach(part ENABLE_SHARED WITH_SIMD WITH_TURBOJPEG)
  set(${part} OFF CACHE BOOL "")
endforeach()
set(CMAKE_INSTALL_DOCDIR doc CACHE PATH "" FORCE) # the libraries above leave it empty, which this one refuses
add_package(libjpeg-turbo)

# These two are one folder of sources each.
file(GLOB png_sources ${SOURCES}/libpng1.6/png*.c)
list(FILTER png_sources EXCLUDE REGEX "pngtest\\.c$")
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt png/pnglibconf.h COPYONLY)
add_library(png STATIC ${png_sources})
target_include_directories(png PRIVATE ${PROJECT_BINARY_DIR}/png)

file(GLOB imgui_sources ${SOURCES}/imgui/imgui*.cpp)
add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui PRIVATE ${HEADERS}/include ${HEADERS}/include/stb)

set(archives SPIRV-Tools-static SPIRV-Tools-opt MachineIndependent GenericCodeGen OGLCompiler OSDependent glslang SPIRV
    shaderc spirv-cross-core spirv-cross-c glfw jansson jpeg-static png imgui)
add_custom_target(archives ALL DEPENDS ${archives})
foreach(archive IN LISTS archives)
  install(FILES $<TARGET_FILE:${archive}> DESTINATION lib)
endforeach()

install(DIRECTORY ${SOURCES}/shaderc/libshaderc/include/ ${SOURCES}/spirv-tools/include/ ${SOURCES}/glfw3/include/
        ${PROJECT_BINARY_DIR}/jansson/include/ DESTINATION include)
file(GLOB headers ${SOURCES}/spirv-cross/spirv*.h ${SOURCES}/imgui/im*.h
     ${SOURCES}/libpng1.6/png.h ${SOURCES}/libpng1.6/pngconf.h ${PROJECT_BINARY_DIR}/png/pnglibconf.h
     ${SOURCES}/libjpeg-turbo/jpeglib.h ${SOURCES}/libjpeg-turbo/jerror.h ${SOURCES}/libjpeg-turbo/jmorecfg.h
     ${PROJECT_BINARY_DIR}/libjpeg-turbo/jconfig.h)
install(FILES ${headers} DESTINATION include)
