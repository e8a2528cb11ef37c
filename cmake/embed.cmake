# Writes a C file that holds the files in `paths` as an array called `table`. Those that end in .spv or .gz are in
# the build folder.
function(embed_files output table paths)
  set(inputs ${paths})
  list(TRANSFORM inputs PREPEND ${PROJECT_BINARY_DIR}/ REGEX "\\.(spv|gz)$")
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DPATHS=${paths}" -DTABLE=${table} -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
            -DBINARY_DIR=${PROJECT_BINARY_DIR} -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake
    DEPENDS ${inputs} ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake
    VERBATIM)
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# Compiles the shaders that stand directly in shaders/, and sets `embedded_source` to a C file that holds
# their SPIR-V, every shader's text and the text assets. See src/core/embedded.h.
file(GLOB_RECURSE embedded_texts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     shaders/* assets/*.ini assets/*.comp assets/simulations/*)
list(FILTER embedded_texts EXCLUDE REGEX "^assets/bench/")
file(GLOB fixed_shaders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     shaders/*.comp shaders/*.vert shaders/*.frag)
file(GLOB shader_includes CONFIGURE_DEPENDS shaders/*.glsl shaders/*.h shaders/formula/* shaders/kernel/*.h)

set(embedded_paths ${embedded_texts})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/shaders)
foreach(shader IN LISTS fixed_shaders)
  add_custom_command(
    OUTPUT ${PROJECT_BINARY_DIR}/${shader}.spv
    COMMAND ${GLSLANG} --quiet --target-env vulkan1.2 -I${PROJECT_SOURCE_DIR}/shaders
            -o ${PROJECT_BINARY_DIR}/${shader}.spv ${PROJECT_SOURCE_DIR}/${shader}
    DEPENDS ${PROJECT_SOURCE_DIR}/${shader} ${shader_includes}
    VERBATIM)
  list(APPEND embedded_paths ${shader}.spv)
endforeach()
list(SORT embedded_paths)

set(embedded_source ${PROJECT_BINARY_DIR}/embedded_files.c)
embed_files(${embedded_source} embedded_files "${embedded_paths}")
