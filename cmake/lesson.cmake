# The lesson, which shares no code with the rest. docs/lesson.md builds it without CMake.
pkg_check_modules(LESSON_LIBRARIES REQUIRED IMPORTED_TARGET glfw3)

set(lesson_folder ${PROJECT_SOURCE_DIR}/src/lesson)
file(GLOB lesson_sources CONFIGURE_DEPENDS ${lesson_folder}/*.c)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lesson)
foreach(shader wave.comp cubes.vert cubes.frag)
  set(numbers ${PROJECT_BINARY_DIR}/lesson/${shader}.inc)
  add_custom_command(
    OUTPUT ${numbers}
    COMMAND ${GLSLANG} --quiet -V -x -o ${numbers} ${lesson_folder}/${shader}
    DEPENDS ${lesson_folder}/${shader}
    VERBATIM)
  list(APPEND lesson_sources ${numbers})
endforeach()

add_executable(wavegrid-lesson ${lesson_sources} ${sanitizer_defaults})
target_include_directories(wavegrid-lesson PRIVATE ${PROJECT_BINARY_DIR}/lesson)
target_link_libraries(wavegrid-lesson PRIVATE Vulkan::Vulkan PkgConfig::LESSON_LIBRARIES wavegrid_cglm m)
wavegrid_warnings(wavegrid-lesson)
