# The layer that injects faults, and a program that runs a command once for each place where one can strike.
set(faults_folder ${CMAKE_CURRENT_BINARY_DIR}/faults)
configure_file(${CMAKE_CURRENT_LIST_DIR}/VkLayer_wavegrid_faults.json ${faults_folder}/VkLayer_wavegrid_faults.json
               COPYONLY)

file(GLOB layer_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/layer*.c)
add_library(fault_layer MODULE ${layer_sources})
target_include_directories(fault_layer PRIVATE ${Vulkan_INCLUDE_DIRS})
target_compile_options(fault_layer PRIVATE -Wall -O1)
# Its counts must outlast an instance.
target_link_options(fault_layer PRIVATE LINKER:-z,nodelete)

add_executable(fault_sweep ${CMAKE_CURRENT_LIST_DIR}/sweep.c ${CMAKE_CURRENT_LIST_DIR}/sweep_shaders.c)
target_link_options(fault_sweep PRIVATE LINKER:--wrap=shader_compile)
target_link_libraries(fault_sweep PRIVATE callable_main wavegrid_app)

# ffmpeg loads these too, and has no sanitizer.
set(preloaded no_nameless_files uncapped_memory_files)
foreach(name IN LISTS preloaded)
    add_library(${name} MODULE ${CMAKE_CURRENT_LIST_DIR}/${name}.c)
endforeach()
set_target_properties(${preloaded} PROPERTIES COMPILE_OPTIONS -Wall LINK_OPTIONS "" C_VISIBILITY_PRESET default)

set_target_properties(fault_layer fault_sweep ${preloaded} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${faults_folder}
                      RUNTIME_OUTPUT_DIRECTORY ${faults_folder})
