# The library's dependencies, all from the system's packages.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET spirv-cross-c-shared)
pkg_check_modules(IMAGE_LIBRARIES REQUIRED IMPORTED_TARGET libpng libjpeg zlib)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

# cglm's functions are inline, so its library is not linked.
pkg_check_modules(CGLM REQUIRED cglm)
add_library(wavegrid_cglm INTERFACE)
target_include_directories(wavegrid_cglm SYSTEM INTERFACE ${CGLM_INCLUDE_DIRS})

# Debian 12's shared shaderc leaves glslang's symbols undefined; its static one links.
include(CheckCSourceRuns)
pkg_check_modules(SHADERC REQUIRED shaderc)
set(CMAKE_REQUIRED_INCLUDES ${SHADERC_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES ${SHADERC_LINK_LIBRARIES})
check_c_source_runs("#include <shaderc/shaderc.h>
  int main(void) { return !shaderc_compiler_initialize(); }" SHADERC_WORKS_ALONE)
unset(CMAKE_REQUIRED_INCLUDES)
unset(CMAKE_REQUIRED_LIBRARIES)

add_library(wavegrid_shaderc INTERFACE)
target_include_directories(wavegrid_shaderc INTERFACE ${SHADERC_INCLUDE_DIRS})
if(SHADERC_WORKS_ALONE)
  pkg_check_modules(SPIRV_TOOLS REQUIRED SPIRV-Tools) # validates users' SPIR-V
  # A shared shaderc may export a SPIRV-Tools of its own, whose structs change between releases. So ours is linked
  # first, and is hidden from shaderc in turn.
  target_link_libraries(wavegrid_shaderc INTERFACE ${SPIRV_TOOLS_LINK_LIBRARIES} ${SHADERC_LINK_LIBRARIES} stdc++)
  list(TRANSFORM SPIRV_TOOLS_LIBRARIES REPLACE ".+" "LINKER:--exclude-libs=lib\\0.a" OUTPUT_VARIABLE hide_spirv_tools)
  target_link_options(wavegrid_shaderc INTERFACE "$<$<PLATFORM_ID:Linux>:${hide_spirv_tools}>")
else()
  find_library(SHADERC_COMBINED shaderc_combined REQUIRED)
  pkg_check_modules(GLSLANG_PARTS REQUIRED glslang spirv SPIRV-Tools)
  target_link_libraries(wavegrid_shaderc INTERFACE ${SHADERC_COMBINED} ${GLSLANG_PARTS_LINK_LIBRARIES} stdc++)
endif()
