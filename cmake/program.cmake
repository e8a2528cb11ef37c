# The program. All of it but main() is a static library, which the tests link too.
pkg_check_modules(PROGRAM_LIBRARIES REQUIRED IMPORTED_TARGET glfw3)
if(WAVEGRID_PANEL)
  pkg_check_modules(IMGUI IMPORTED_TARGET imgui)
endif()

file(GLOB suite_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} assets/bench/*)
set(suite_source ${PROJECT_BINARY_DIR}/suite_files.c)
embed_files(${suite_source} suite_files "${suite_files}")

file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS src/app/*.c)
list(FILTER app_sources EXCLUDE REGEX "/src/app/main\\.c$")
add_library(wavegrid_app STATIC ${app_sources} ${page_source} ${suite_source})
target_link_libraries(wavegrid_app PUBLIC wavegrid_media PkgConfig::PROGRAM_LIBRARIES)
wavegrid_warnings(wavegrid_app)

if(WAVEGRID_PANEL AND IMGUI_FOUND)
  file(GLOB_RECURSE panel_sources CONFIGURE_DEPENDS src/app/*.cpp)
  target_sources(wavegrid_app PRIVATE ${panel_sources})
  target_compile_definitions(wavegrid_app PUBLIC WAVEGRID_HAS_PANEL)
  target_link_libraries(wavegrid_app PUBLIC PkgConfig::IMGUI)
else()
  message(STATUS "Building without Dear ImGui: the window will have no panel")
endif()

add_executable(wavegrid src/app/main.c)
target_link_libraries(wavegrid PRIVATE wavegrid_app)
wavegrid_warnings(wavegrid)
