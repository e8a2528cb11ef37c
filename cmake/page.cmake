# The exported page. Sets `page_source` to a C file that holds web/ and the WebAssembly module: the scene and
# formula code with src/web. Without the tools for that it holds nothing, and the program says so when asked.
set(page_folder ${PROJECT_BINARY_DIR}/web)
set(page_source ${PROJECT_BINARY_DIR}/page_files.c)
set(wasm_target --target=wasm32-wasi -msign-ext -mnontrapping-fptoint)
set(WAVEGRID_WASI_SYSROOT "" CACHE PATH "Where wasi-libc is, if clang does not find it")
if(WAVEGRID_WASI_SYSROOT)
  list(APPEND wasm_target --sysroot=${WAVEGRID_WASI_SYSROOT})
endif()
file(MAKE_DIRECTORY ${page_folder})

set(page_is_built OFF)
find_program(WASM_CLANG clang)
if(WAVEGRID_PAGE AND WASM_CLANG)
  file(WRITE ${page_folder}/probe.c "#include <stdio.h>\nint main(void) { return printf(\"%g\", 1.0); }\n")
  execute_process(COMMAND ${WASM_CLANG} ${wasm_target} probe.c -o probe.wasm WORKING_DIRECTORY ${page_folder}
                  RESULT_VARIABLE probe_status OUTPUT_QUIET ERROR_QUIET)
  string(COMPARE EQUAL "${probe_status}" 0 page_is_built)
endif()
if(NOT page_is_built)
  message(STATUS "Building without clang, lld or wasi-libc: the program will not export pages")
  embed_files(${page_source} page_files "")
  return()
endif()

set(module_texts ${embedded_texts})
list(FILTER module_texts INCLUDE REGEX "^(shaders/.*\\.(glsl|h|vert|frag)|assets/(functions|gallery)/.*)$")
list(FILTER module_texts EXCLUDE REGEX "^shaders/kernel/|doubles\\.glsl$")
embed_files(${page_folder}/embedded_files.c embedded_files "${module_texts}")

file(GLOB_RECURSE module_sources CONFIGURE_DEPENDS src/core/*.c src/formula/*.c src/scene/*.c src/web/*.c
     src/os/wasi/*.c)
set(module_objects "")
foreach(source IN LISTS module_sources ITEMS ${page_folder}/embedded_files.c)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
  string(MAKE_C_IDENTIFIER ${name} stem)
  set(object ${page_folder}/${stem}.o)
  # The program's own build has warned of the rest.
  set(warnings "")
  if(name MATCHES "^src/(web|os)/")
    set(warnings -Wall -Wextra -Wconversion $<$<BOOL:${WAVEGRID_WERROR}>:-Werror>)
  endif()
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${WASM_CLANG} ${wasm_target} -std=c11 -Os -ffp-contract=off ${warnings}
            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src
            -I${PROJECT_SOURCE_DIR} -MD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source}
    DEPFILE ${object}.d
    COMMENT "Building WebAssembly object ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  list(APPEND module_objects ${object})
endforeach()

# The stack comes first, so that overflowing it traps.
file(WRITE ${page_folder}/compress.cmake
     "file(ARCHIVE_CREATE OUTPUT module.wasm.gz PATHS module.wasm FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)")
add_custom_command(
  OUTPUT ${page_folder}/module.wasm.gz
  COMMAND ${WASM_CLANG} ${wasm_target} -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=4194304
          ${module_objects} -o module.wasm
  COMMAND ${CMAKE_COMMAND} -P compress.cmake
  DEPENDS ${module_objects}
  WORKING_DIRECTORY ${page_folder}
  COMMENT "Linking the page's WebAssembly module"
  VERBATIM)

file(GLOB page_texts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} web/*.html web/*.css web/*.js)
embed_files(${page_source} page_files "${page_texts};web/module.wasm.gz")
